"""What an Open Table keeps, and its counters as they stand."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from apps.engine.audiences import EVERYONE, GMS, Audience, SeatId, Viewer, only
from apps.engine.counters.board import Board, Subject
from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.terms import Vocabulary
from apps.engine.moves import Arguments
from apps.engine.text import Name, fold
from apps.open_table.rules.anchors import Rule

WORDS = Vocabulary(
    per="character",
    subject="character",
    world="the table",
    keeper="the GM",
    period="round",
    events={"round": ("As a round opens", "each character")},
    world_figures=("round",),
    has_sheets=True,
    rule=Rule.SHEETS,
)


class HouseRules(Arguments):
    system: Name = "Freeform"


class Character(BaseModel):
    id: str
    name: str
    player: SeatId = ""  # "" for the GMs' own
    about: str = ""
    hidden: bool = False
    retired: bool = False
    parked: bool = False  # their player has left

    @property
    def speakers(self) -> Audience:
        return only(self.player) if self.player else GMS

    @property
    def audience(self) -> Audience:
        return GMS if self.hidden else EVERYONE

    @property
    def in_play(self) -> bool:
        return not (self.retired or self.parked)


class State(BaseModel):
    house_rules: HouseRules
    phase: Literal["gathering", "free", "round", "gms_move"] = "gathering"
    characters: list[Character] = []
    sheet: Mechanic = Mechanic()
    round: int = 0
    cast: list[str] = []  # of the latest round, in its order
    waiting: list[str] = []  # those of them who have yet to post
    in_order: bool = False
    hours: int | None = None
    due_at: datetime | None = None
    actions_taken: dict[str, int] = {}  # in this round

    def character(self, which: str) -> Character:
        return next(each for each in self.characters if each.id == which)

    def known_to(self, viewer: Viewer) -> list[Character]:
        """The hidden come last, so that a name means the same to a GM as to a player."""
        known = (each for each in self.characters if each.audience.admits(viewer))
        return sorted(known, key=lambda each: each.hidden)

    def played_by(self, viewer: Viewer) -> list[Character]:
        return [c for c in self.known_to(viewer) if c.in_play and c.speakers.admits(viewer)]

    @property
    def owing(self) -> list[Character]:
        return [self.character(which) for which in self.waiting[: 1 if self.in_order else None]]

    def key_of(self, character: Character) -> str:
        """A player may unknowingly take a hidden character's name."""
        namesakes = sum(fold(each.name) == fold(character.name) for each in self.characters)
        return character.name + " (hidden)" * (character.hidden and namesakes > 1)

    def board(self) -> Board:
        subjects = [
            Subject(c.id, c.name, self.key_of(c), c.player or None, {}, c.in_play, c.hidden)
            for c in self.known_to(Viewer(is_gm=True))
        ]
        return Board(
            WORDS,
            self.sheet.counters,
            self.sheet.clauses,
            subjects=subjects,
            figures={"round": self.round},
            keepers=GMS,
            uses=self.actions_taken if self.phase in ("round", "gms_move") else {},
        )
