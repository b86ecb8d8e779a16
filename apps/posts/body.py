"""A post's rendered text, and which of it one person may read."""

from typing import Any

from pydantic import BaseModel

from apps.engine.audiences import EVERYONE, NOBODY, Audience, SeatId, Viewer, swapped
from apps.engine.dice import Log
from apps.engine.notation import Fall


class Passage(BaseModel):
    to: str  # as typed, folded
    audience: Audience
    html: str


class Throw(BaseModel):
    key: str
    notation: str
    label: str
    audience: Audience
    for_gms: bool = False
    is_pool: bool = False
    log: Log = "rules"  # which is where those made in format 1 are
    number: int = 0  # in that log
    falls: list[Fall] = []
    bonus: int = 0
    total: int | None = None  # None in a preview


class Body(BaseModel):
    html: str = ""  # all that those outside the passages get, with no trace of them
    frame: str = ""  # the same, with a gap for each passage
    passages: list[Passage] = []
    throws: list[Throw] = []  # every one that the post has ever had
    mentioned: list[SeatId] = []
    within: Audience = EVERYONE  # the post's audience, before its passages narrowed it

    @classmethod
    def stored(cls, html: str, inlays: dict[str, Any] | None) -> "Body":
        return cls(html=html, **inlays or {})

    @property
    def inlays(self) -> dict[str, Any] | None:
        left_out = {"html"} if self.passages else {"html", "within"}
        return self.model_dump(mode="json", exclude=left_out, exclude_defaults=True) or None

    @property
    def whispered_to(self) -> Audience:
        readers = NOBODY
        for passage in self.passages:
            readers |= passage.audience
        return readers

    def readdress(self, old: SeatId, new: SeatId, *, but: Audience) -> None:
        """`but` is the audience of the post as a whole, if `old` is to remain in that."""
        addressed: list[Passage | Throw] = [*self.passages, *self.throws]
        for each in addressed:
            if isinstance(each, Passage) or each.audience != but:
                each.audience = each.audience.swapping(old, new)
        self.within = self.within if self.within == but else self.within.swapping(old, new)
        self.mentioned = swapped(self.mentioned, old, new)

    def parts_for(self, viewer: Viewer) -> list[str]:
        return [self.html, *(each.html for each in self.passages if each.audience.admits(viewer))]


def gap(number: int) -> str:
    """The mark left where a passage goes. Its control characters are stripped from typed text."""
    return f"\x02{number}\x03"
