"""All that a game of Fairy Flows keeps."""

from datetime import datetime
from itertools import count
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from apps.engine.audiences import EVERYONE, Audience, SeatId, Viewer, only
from apps.engine.events import Term
from apps.engine.house_rules import UnderHouseRules
from apps.engine.ids import find, id_from
from apps.engine.moves import Arguments
from apps.fairy_flows.rules.numbers import DIFFICULTY, Kind
from apps.fairy_flows.rules.praxis import Bar, Notation
from apps.fairy_flows.rules.web import End, Link, Web, spoken

THE_GM = "*gms"  # as an owner: any GM plays these characters. No seat has such a key
LONGEST_WAIT_HOURS = 24 * 30
PRIVATE_NUMBERS = range(100_000, 900_000)

ELSEWHERE = 0  # in place of a scene's number, for what happened off the site. Everyone knows of it

Ending = Literal["answered", "fizzled", "shut"]


class HouseRules(Arguments):
    dice: Notation = "3d6+8"
    round_hours: int = Field(default=48, ge=1, le=LONGEST_WAIT_HOURS, strict=True)
    interference_hours: int = Field(default=24, ge=1, le=LONGEST_WAIT_HOURS, strict=True)
    slow_penalty: int = Field(default=3, ge=0, le=20, strict=True)
    tokens_sourced: int = Field(default=1, ge=1, le=20, strict=True)
    burn_from: int = Field(default=5, ge=1, le=100, strict=True)


class LastRoll(BaseModel):
    scene: int
    total: int
    needed: int
    success: bool


class Burn(BaseModel):
    how: str
    scene: int  # whose readers know of it


class Character(BaseModel):
    number: int
    name: str
    owner: SeatId
    kind: Kind
    praxis: int
    about: str = ""  # a pointer to the post that describes them, or words from their sheet
    burns: list[Burn] = []
    last_roll: LastRoll | None = None
    last_public_roll: LastRoll | None = None
    retired: bool = False
    in_filed_scenes: bool = False

    @property
    def id(self) -> str:
        return str(self.number)

    def is_played_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm if self.owner == THE_GM else viewer.seat == self.owner


class Way(BaseModel, frozen=True):
    """One way for an action to reach its target."""

    words: str
    modifiers: tuple[Term, ...] = ()
    bars: tuple[Bar, ...] = ()


class Deed(BaseModel):
    """An act or a spell that succeeded, for as long as it is open to interference."""

    number: int  # a spell has its deed's
    actor: str
    spell: str = ""  # its name, or else
    on: End = ""  # what was acted on
    aim: str = ""  # and to do what
    total: int
    until: datetime
    target: str = ""  # the member that an act was done to
    parting_ways: dict[str, list[Way]] = {}  # who could reach the actor when they left

    @computed_field  # type: ignore[prop-decorator]
    @property
    def words(self) -> str:
        what = f"spell {self.spell}" if self.spell else act_on(self.on, self.aim)
        return f"{self.actor}'s {what}"


def act_on(end: End, aim: str) -> str:
    return f"act on {spoken(end)}" + (f" (“{aim}”)" if aim else "")


class Bid(BaseModel):
    """A successful roll on the flow, waiting for the GM."""

    number: int
    character: str
    flow: str | None  # the sharper question, or None to force the flow shut


class Scene(BaseModel):
    number: int
    name: str
    flows: list[str]  # the chain, with the present question last
    readers: list[SeatId] | None = None  # besides the GMs, if it is private
    former_readers: list[SeatId] = []  # who keep what they saw, and see no more
    web: Web = Web()  # once it has ended, the last picture
    cut: list[Link] = []
    visited: list[str] = []
    difficulty: int = DIFFICULTY
    round: int = 1
    round_ends: datetime | None = None
    stirred: bool = False  # someone has acted this round
    spent: dict[str, int] = {}  # the last round whose action each character has used
    left_in: dict[str, int] = {}  # the round in which each character last walked out
    deeds: list[Deed] = []
    bids: list[Bid] = []
    ending: Ending | None = None
    answer: str = ""
    dreamlike: bool = False
    real: list[str] = []
    deeper: int | None = None  # the scene whose shut flow this one takes up

    @property
    def thread(self) -> str:
        return f"scene-{self.number}"

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.readers is None else Audience(gms=True, seats=tuple(self.readers))

    @property
    def ever_seen_by(self) -> Audience:
        return self.audience | only(*self.former_readers)

    def may_act(self, name: str) -> bool:
        return self.spent.get(name, 0) < self.round

    def may_interfere(self, name: str) -> bool:
        """With this round's action, or else the next's."""
        return self.spent.get(name, 0) <= self.round

    def just_left(self, name: str) -> bool:
        return self.left_in.get(name) == self.round


def number_of(thread: str) -> int:
    """The number of the scene that a thread is for, or 0."""
    digits = thread.removeprefix("scene-")
    return int(digits) if digits != thread and digits.isdecimal() else 0


class State(UnderHouseRules):
    house_rules: HouseRules
    coming_rules: HouseRules | None = None
    started: bool = False
    characters: list[Character] = []
    scenes: list[Scene] = []
    # The older ones, which the journal holds: the readers and former readers of any private one.
    filed: dict[int, tuple[list[SeatId], list[SeatId]] | None] = {}
    last_scene: int = 0
    last_link: int = 0
    last_number: int = 0  # of characters, and of the deeds and bids of public scenes

    def next_number(self) -> int:
        self.last_number += 1
        return self.last_number

    def number_in(self, scene: Scene) -> int:
        """For a deed or a bid. A gap in the public count would tell of a private scene's."""
        if scene.readers is None:
            return self.next_number()
        origin = (scene.number, scene.round, sum(scene.spent.values()))
        first = PRIVATE_NUMBERS[int(id_from(origin), 16) % len(PRIVATE_NUMBERS)]
        taken = {each.number for s in self.open_scenes for each in s.web.spells}
        taken |= {each.number for s in self.open_scenes for each in s.deeds}
        taken |= {each.number for each in scene.bids}
        return next(number for number in count(first) if number not in taken)

    @property
    def open_scenes(self) -> list[Scene]:
        return [scene for scene in self.scenes if scene.ending is None]

    @property
    def deeper_flows(self) -> list[Scene]:
        """Scenes whose question was forced shut unanswered, and has not been taken up."""
        taken = {scene.deeper for scene in self.scenes}
        return [
            s for s in self.scenes if s.ending == "shut" and not s.answer and s.number not in taken
        ]

    def character(self, given: str) -> Character | None:
        return find(self.characters, given)

    def character_of(self, seat: SeatId | None) -> Character | None:
        """A player's own. The GM's are many, and none is the GM."""
        own = (each for each in self.characters if each.owner == seat != THE_GM)
        return next((each for each in own if not each.retired), None)

    def scene(self, number: int) -> Scene | None:
        """Of a filed scene there is only its number, its readers, and that it has ended."""
        if number not in self.filed:
            return next((each for each in self.scenes if each.number == number), None)
        readers, former = self.filed[number] or (None, [])
        return Scene(
            number=number,
            name=f"Scene {number}",
            flows=[""],
            readers=readers,
            former_readers=former,
            ending="answered",
        )

    def knows_of(self, viewer: Viewer, number: int) -> bool:
        scene = self.scene(number)
        return number == ELSEWHERE or (scene is not None and scene.audience.admits(viewer))

    def has_appeared(self, name: str) -> bool:
        earlier = any(each.in_filed_scenes for each in self.characters if each.name == name)
        return earlier or any(name in scene.visited for scene in self.scenes)

    def cast(self, scene: Scene) -> list[Character]:
        found = (self.character(each.name) for each in scene.web.members if not each.is_thing)
        return [character for character in found if character]

    def scene_of(self, character: Character) -> Scene | None:
        return next((scene for scene in self.open_scenes if character in self.cast(scene)), None)
