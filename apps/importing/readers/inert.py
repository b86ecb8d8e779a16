"""Old words in our markup, such that nothing in them rolls, notifies, hides or formats."""

import re
import zlib
from dataclasses import dataclass, field

from apps.engine import passages
from apps.engine.events import Refusal
from apps.engine.text import tidy_line
from apps.importing.readers.files import File, Files
from apps.importing.readers.records import BadFile
from apps.markup.tags import web_address

LONGEST_TITLE = 100
TAGS = r"\[|(?<![\w/.])@(?=\w)|^/(?=(?:r|roll|gmroll) )"
MARKDOWN = r"[\\*`|]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)|<(?=\S+>)"
LINE_START = r"^(?:[#>]|[-+](?= |$)|[-=](?=[-=]* *$))"
ALL_MARKUP = re.compile(f"{TAGS}|{MARKDOWN}|{LINE_START}", re.M)
# A tag, a template or a callout of one of these names says that its text is not for the players.
FOR_GMS = r"(?:private|secrets?|hidden|hide|draft|[gd]m(?:[ _-]?(?:only|notes?|eyes))?)\b"
ADDRESS = re.compile(r"(https?://[^\s\[\]<>\\]+)")


def literally(text: str) -> str:
    """Text that is drawn as it stands. An address in it is left to become a link."""
    indent = text[: len(text) - len(text.lstrip(" "))]
    parts = ADDRESS.split(text.lstrip(" "))
    parts[::2] = (ALL_MARKUP.sub(r"\\\g<0>", part) for part in parts[::2])
    return indent + "".join(parts)


def closed(text: str) -> str:
    """For the GMs and its writer alone."""
    inside = passages.TAG.sub("", text).strip()
    return f"[private]{inside} [/private]" if inside else ""


def with_passages_for_gms(text: str, file: File) -> str:
    """Its private passages stay closed, though the readers that they name are not here."""
    try:
        parts = passages.split(text)
    except Refusal as refusal:
        raise BadFile(file.name, refusal.text) from None
    return "".join(part if isinstance(part, str) else closed(part.text) for part in parts)


def as_a_title(title: str) -> str:
    plain = tidy_line(title.translate({91: "(", 93: ")", 124: "/"})).lstrip("# ") or "Untitled"
    if len(plain) <= LONGEST_TITLE:
        return plain
    return f"{plain[: LONGEST_TITLE - 10]}… {zlib.crc32(plain.encode()):x}"


@dataclass
class Album:
    """The pictures that one text shows."""

    files: Files
    file: File
    pictures: dict[str, str] = field(default_factory=dict)

    def show(self, address: str, about: str = "", *, elsewhere: str = "") -> str:
        """The picture, if it came with the upload, or else a link to where it was."""
        about = " ".join(re.sub(r"[\[\]]", "", about).split())[:300]
        if address and (found := self.files.beside(self.file, address)):
            token = f"file-{zlib.crc32(found.name.encode(errors='replace')):x}"
            self.pictures[token] = found.name
            return f"![{about or 'A picture'}](picture:{token})"
        if link := web_address(address) or web_address(elsewhere):
            return f"[img]{link}[/img]"
        return f"(a picture{': ' * bool(about)}{literally(about)})"
