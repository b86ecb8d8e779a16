"""All that a move or a deadline may know besides the game's state."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.dice import Dice

Account = Literal["none", "user", "staff"]


@dataclass(frozen=True)
class Context:
    rules: Any  # the game's `Ruleset`, for the moves that several rulesets share
    actor: SeatId | None  # None for the site itself, and for someone who has no seat
    roster: Roster
    now: datetime
    zone: ZoneInfo
    dice: Dice
    moving_in: bool = False  # the GM is still entering a position from elsewhere
    account: Account = "none"  # what the person acting is signed in as, though never who

    @property
    def by_gm(self) -> bool:
        return self.actor in self.roster.gms

    @property
    def by_host(self) -> bool:
        return self.actor == self.roster.host

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.actor, self.by_gm)
