"""What every reader makes of its files. All text is in our markup, and none of it is live."""

from typing import Literal

from pydantic import BaseModel

from apps.engine.events import Refusal

TIES = 2**22


class BadFile(Refusal):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")


class OldThread(BaseModel, frozen=True):
    key: str  # the same in every file that holds part of it
    title: str
    source: str  # such as "phpBB"
    alias: str = ""  # by which links lead to it
    closed: bool = False  # the source marks it as private
    in_character: bool = True
    page: int = 0  # of the thread, that this file holds
    pages: int = 0


class Text(BaseModel):
    origin: str = ""  # the same each time that this is read, and unlike any other
    author: str = ""
    when: str = ""  # in ISO 8601 with its offset, or else as the source showed it
    text: str = ""
    pictures: dict[str, str] = {}  # the file that each token in the text stands for
    links: dict[str, str] = {}  # the alias that each address in the text has


class OldPost(Text):
    kind: Literal["post"] = "post"
    thread: OldThread
    alias: str = ""
    tie: int = 0  # its order among posts of the same second
    language: str = ""  # of its date
    voice: str = ""


class OldPage(Text):
    """One version of a page."""

    kind: Literal["page"] = "page"
    title: str
    summary: str = ""
    redirect: str = ""  # the title that it only leads to
    hidden: bool = False


Record = OldPost | OldPage
