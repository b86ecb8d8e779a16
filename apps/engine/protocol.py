"""The ruleset protocol. Every method is pure: time and dice are handed in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Literal, Protocol, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from apps.engine.audiences import EVERYONE, Audience, Roster, SeatId, Viewer
from apps.engine.dice import Dice
from apps.engine.events import Event, Refusal
from apps.engine.moves import Arguments, Move
from apps.engine.sheets import Sheet

Fate = Literal["park", "resume", "retire"]
StateT = TypeVar("StateT", bound=BaseModel)


@dataclass(frozen=True)
class Context:
    actor: SeatId | None  # None when the site acts by itself
    roster: Roster
    now: datetime
    zone: ZoneInfo
    dice: Dice
    moving_in: bool = False  # the GM is still entering a position from elsewhere

    @property
    def by_gm(self) -> bool:
        return self.actor in self.roster.gms

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.actor, self.by_gm)


@dataclass(frozen=True)
class Outcome(Generic[StateT]):
    state: StateT
    events: list[Event]


def copied(model: StateT) -> StateT:
    """A deep copy, made several times faster than `deepcopy` makes one."""
    return model.model_validate(model.model_dump())


def on_a_copy(
    state: StateT, context: Context, *steps: Callable[[StateT, Context], Iterable[Event]]
) -> Outcome[StateT]:
    """Rules read best as steps that change a state. Run on a copy, they are still pure."""
    copy = copied(state)
    return Outcome(copy, [event for step in steps for event in step(copy, context)])


@dataclass(frozen=True)
class Deadline:
    name: str
    at: datetime
    label: str  # completes "... at 20:00"
    audience: Audience = EVERYONE
    room: str = ""  # it is the time limit of the duties that arise there
    hurries: bool = True  # False if it is the limit of no duty


@dataclass(frozen=True)
class Stage:
    label: str  # where the game stands: "World 3, turn 2"
    doing: str  # what is happening there
    turn: str  # changes whenever a form drawn earlier would be stale
    started: bool = True


@dataclass(frozen=True)
class Duty:
    seat: SeatId
    text: str
    page: str  # the URL name of the form that meets it
    button: str
    parts: tuple[str | int, ...] = ()  # that URL's arguments, after the game's id
    private: bool = False  # others are not told that the game waits for it
    room: str = ""  # the thread of the ruleset's in which it arises, if any
    optional: bool = False  # nobody is reminded of it


class Ruleset(Protocol[StateT]):
    """A ruleset that subclasses this gets the defaults that some methods have.

    State is stored as JSON, whose objects lose their order: keep ordered things in lists.
    """

    @property
    def state_type(self) -> type[StateT]: ...

    @property
    def state_version(self) -> int: ...

    @property
    def house_rules_type(self) -> type[Arguments]: ...

    @property
    def moves(self) -> Mapping[str, type[Move]]: ...

    def opening(self, *, house_rules: Any, now: datetime) -> StateT: ...

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        """Bring a stored state from `version` to the next."""
        raise ValueError(f"No state version follows {version}.")

    def apply(self, state: StateT, move: Any, context: Context) -> Outcome[StateT]:
        """Make one of `moves`, or raise `Refusal`. `state` is left as it was."""

    def reseat(self, state: StateT, context: Context) -> Outcome[StateT]:
        """Catch up, after a change of seats, a correction or a rewind."""
        return Outcome(state, [])

    def deadlines(self, state: StateT) -> list[Deadline]: ...

    def meet_deadline(self, state: StateT, name: str, context: Context) -> Outcome[StateT]:
        """The named deadline has come. It must end up gone, or later than `context.now`."""

    def postpone(self, state: StateT, name: str, *, until: datetime) -> StateT: ...

    def rewind(self, *, past: StateT, present: StateT) -> StateT:
        """`past`, with the counters of `present`, so that no number is used twice."""
        return past

    def restart_clock(self, state: StateT, context: Context) -> StateT:
        """Set fresh deadlines, when play resumes after a rewind."""

    def may_correct(self, state: StateT, viewer: Viewer) -> bool:
        """Whether this seat may correct and rewind."""
        return viewer.is_gm

    def view(self, state: StateT, viewer: Viewer) -> BaseModel:
        """All that one person may know, built up from named fields."""

    def stage(self, state: StateT) -> Stage: ...

    def stage_for(self, state: StateT, viewer: Viewer) -> Stage:
        """For the status strip, which may tell this viewer more than `stage` tells everyone."""
        return self.stage(state)

    def duties(self, state: StateT, roster: Roster) -> list[Duty]: ...

    def characters(self, state: StateT) -> Mapping[SeatId, str]:
        """The name under which each playing seat speaks in character, or "" for its own."""

    def listeners(self, state: StateT, speaker: Viewer, thread: str) -> Audience:
        """Who would hear the speaker in one of the ruleset's rooms. A shut room refuses."""
        return EVERYONE

    def roles(self, state: StateT) -> Mapping[str, frozenset[SeatId]]:
        """Offices that a wiki page can be locked to, such as "Keeper", and who holds each."""
        return {}

    def sealed_rolls(self, state: StateT) -> frozenset[int]:
        """Rolls that only GMs may know of for now, whatever their audience."""
        return frozenset()

    def house_rules(self, state: StateT) -> Arguments: ...

    def coming_house_rules(self, state: StateT) -> Arguments | None:
        """Those that the next turn will bring in."""
        return None

    def change_house_rules(self, state: StateT, house_rules: Any) -> StateT:
        """From the next turn. `state` is a copy, and may be changed."""

    def sheets(self, state: StateT, context: Context) -> list[Sheet]:
        """The whole position, and a new sheet for each thing that could be added to it."""

    def take_up(self, state: StateT) -> StateT:
        """The opening state as a game under way, for one that is moving in. It has no deadline."""

    def why_not_begin(self, state: StateT) -> str:
        """What a position that has been moved in still lacks."""
        return ""

    def settle_seat(
        self, state: StateT, seat: SeatId, fate: Fate, context: Context
    ) -> Outcome[StateT]:
        """What becomes of the character of a player who has left."""
        return Outcome(state, [])

    def reopen(self, *, past: StateT, present: StateT, context: Context) -> StateT:
        """`past`, from just before a turn was posted, as a draft. The dice repeat the roll."""
        raise Refusal("This game has no turns to reopen.")

    def pace(self, state: StateT) -> str:
        """How fast the game runs, for people choosing one."""


AnyRuleset = Ruleset[Any]
