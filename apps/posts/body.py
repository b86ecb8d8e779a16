"""A post's rendered text, and which of it one person may read."""

from itertools import zip_longest
from typing import Any

from pydantic import BaseModel

from apps.engine.audiences import EVERYONE, NOBODY, Audience, SeatId, Viewer, swapped
from apps.engine.dice import Log
from apps.engine.handfuls import Fall
from apps.engine.notation import FALL
from apps.engine.polls import Poll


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
    shape: str = ""  # as `Notation.shape`
    scores: dict[str, int] = {}  # that it names, as they stood
    limit: Audience = EVERYONE  # those who may know them
    bonus: int = 0  # in format 1, which had no shape
    total: int | None = None  # None in a preview

    @property
    def pieces(self) -> list[tuple[str, Fall | None]]:
        """The roll as it is shown: each stretch of its sum, and the faces that follow that."""
        bonus = f"{'−' if self.bonus < 0 else '+'} {abs(self.bonus):,}"
        signs = (f"{'−' if fall.sign < 0 else '+'} {FALL} " for fall in self.falls)
        shape = self.shape or "".join(signs).removeprefix("+ ") + bonus * bool(self.bonus)
        return list(zip_longest(shape.split(FALL), self.falls))


class Body(BaseModel):
    html: str = ""  # all that those outside the passages get, with no trace of them
    frame: str = ""  # the same, with a gap for each passage
    passages: list[Passage] = []
    throws: list[Throw] = []  # every one that the post has ever had
    poll: Poll | None = None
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
        for throw in self.throws:
            throw.limit = throw.limit.swapping(old, new)
        self.within = self.within if self.within == but else self.within.swapping(old, new)
        self.mentioned = swapped(self.mentioned, old, new)
        if self.poll and old in self.poll.votes:
            self.poll.votes[new] = self.poll.votes.pop(old)

    def parts_for(self, viewer: Viewer) -> list[str]:
        return [self.html, *(each.html for each in self.passages if each.audience.admits(viewer))]
