"""The ruleset protocol. Every method is pure: time and dice are handed in."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from apps.engine.audiences import EVERYONE, Audience, Roster, SeatId, Viewer
from apps.engine.context import Context
from apps.engine.events import Event
from apps.engine.moves import Arguments, Move
from apps.engine.pending import Pending
from apps.engine.sheets import Sheet

Fate = Literal["park", "resume", "retire"]
StateT = TypeVar("StateT", bound=BaseModel)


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
    """Run steps that change a state in place on a copy of it, and gather their events."""
    copy = copied(state)
    return Outcome(copy, [event for step in steps for event in step(copy, context)])


def carry_over(outcome: Outcome[StateT], *, into: StateT) -> list[Event]:
    """Copy an outcome's state into one that is being changed in place, and return its events."""
    for name, value in outcome.state:
        setattr(into, name, value)
    return outcome.events


@dataclass(frozen=True)
class Deadline:
    name: str
    at: datetime
    label: str  # completes "... at 20:00"
    audience: Audience = EVERYONE
    room: str = ""  # it is the time limit of the duties that arise there
    hurries: bool = True  # False if no duty is due by it, so that it causes no reminder
    ends_with: str = ""  # the name of another deadline that ends it too, if that comes first

    @property
    def is_the_gms_to_move(self) -> bool:
        return self.audience.everyone or self.audience.gms


@dataclass(frozen=True)
class Stage:
    label: str  # where the game stands: "World 3, turn 2"
    doing: str  # what is happening there
    turn: str  # changes whenever a form drawn earlier would be stale
    started: bool = True
    is_free_play: bool = False  # anyone may post, so it goes on with no deadline and no duty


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


@dataclass(frozen=True)
class Discussion:
    """Something public, such as a proposal, that can have a thread of talk to itself."""

    key: str  # a slug, never used for another
    title: str
    about: str
    page: str  # the URL name of where it stands
    seats: Sequence[SeatId] = ()  # who are told of what is said


@dataclass(frozen=True)
class Score:
    """A number that a post's rolls can use by its name."""

    value: int
    readers: Audience = EVERYONE


@dataclass(frozen=True)
class Step:
    """One entry of the journal."""

    name: str  # of its move or its deadline
    is_a_deadline: bool
    events: Sequence[Event]


class Ruleset(Generic[StateT]):
    """A game needs `state_type`, `moves`, `view` and `stage`. All the rest has defaults.

    State is stored as JSON, whose objects lose their order: keep ordered things in lists.
    """

    state_type: type[StateT]
    moves: Mapping[str, type[Move]]

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> BaseModel:
        """All that one person may know, built up from named fields."""

    @abstractmethod
    def stage(self, state: StateT) -> Stage:
        """Where the game stands, as everyone may know it."""

    # The state

    state_version = 1

    def opening(self, *, house_rules: Any, now: datetime) -> StateT:
        """The state of a new game. By default its own defaults, and these `house_rules`."""
        has_them = "house_rules" in self.state_type.model_fields
        return self.state_type.model_validate({"house_rules": house_rules} if has_them else {})

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        """Bring a stored state from `version` to the next."""
        raise ValueError(f"No state version follows {version}.")

    # Moves

    gm_title = "GM"
    gm_rule = ""  # the anchor of the rule that says what only a GM may do

    def apply(self, state: StateT, move: Move, context: Context) -> Outcome[StateT]:
        """Play a move whose maker's rank has been checked. `state` is left as it was."""
        return on_a_copy(state, context, move.play, self.afterwards)

    def afterwards(self, state: StateT, context: Context) -> Iterable[Event]:
        """Whatever follows by itself from any move. It changes `state` in place."""
        return ()

    def duties(self, state: StateT, roster: Roster) -> list[Duty]:
        """What the game is waiting for, and from whom."""
        return []

    def pending(self, state: StateT) -> Iterable[Pending]:
        """What people have under way, so that they are told if it is spoiled."""
        return ()

    def topics(self, state: StateT) -> Iterable[Discussion]:
        """What can be discussed. Link to `discuss` with a topic's key."""
        return ()

    # Checks, which the simulation and the tests make after every step

    def faults(self, state: StateT) -> Iterable[str]:
        """Each way in which a state is unsound, such as by pointing at something that is gone."""
        return ()

    def audit(self, before: StateT, after: StateT, step: Step) -> Iterable[str]:
        """Each way in which one step made or lost what is conserved, or belied a forecast."""
        return ()

    def hints(self, state: StateT, seat: SeatId, pick: Random) -> Mapping[str, Sequence[Any]]:
        """For the simulation's players: values worth trying, by the name of a move's argument.

        Under "move" go the names of the moves that would carry the game forward.
        """
        return {}

    # Seats

    def reseat(self, state: StateT, context: Context) -> Outcome[StateT]:
        """Bring the state in line with who is seated. It follows corrections and rewinds too."""
        return Outcome(state, [])

    def characters(self, state: StateT) -> Mapping[SeatId, str]:
        """The name under which each playing seat speaks in character, or "" for its own."""
        return {}

    def settle_seat(
        self, state: StateT, seat: SeatId, fate: Fate, context: Context
    ) -> Outcome[StateT]:
        """What becomes of the character of a player who has left."""
        return Outcome(state, [])

    # Posts. A `voice` is the name that one is written under, or "" for the seat's own.

    def voices(self, state: StateT, speaker: Viewer) -> Sequence[str]:
        """All the characters that a seat can speak as, if it may have more than one."""
        return ()

    def signature(self, state: StateT, speaker: Viewer, voice: str) -> str:
        """The name that a post in that voice is shown under."""
        return voice

    def scores(self, state: StateT, speaker: Viewer, voice: str) -> Mapping[str, Score]:
        """What rolls in that voice can name, less whatever the speaker may not know."""
        return {}

    def after_a_post(self, state: StateT, speaker: Viewer, voice: str) -> Sequence[Move]:
        """The moves that a seat makes by posting openly, and in character, in the Story."""
        return ()

    # The clock. A game that has deadlines needs all of the first four.

    def deadlines(self, state: StateT) -> list[Deadline]:
        return []

    def meet_deadline(self, state: StateT, name: str, context: Context) -> Outcome[StateT]:
        """The named deadline has come. It must end up gone, or later than `context.now`."""
        raise LookupError(name)

    def postpone(self, state: StateT, name: str, *, until: datetime) -> StateT:
        raise LookupError(name)

    def restart_clock(self, state: StateT, context: Context) -> StateT:
        """Set fresh deadlines: after a rewind or a finish, or when a moved-in game starts."""
        return state

    def turn_hours(self, state: StateT) -> int:
        """About how long there is between deadlines, for filtering lists. 0 if there are none."""
        return 0

    def system(self, state: StateT) -> str:
        """What lists call the game that is played, if not by the ruleset's own name."""
        return ""

    def pace(self, state: StateT) -> str:
        """How fast the game runs, for people choosing one."""
        return "The players set the pace"

    # Secrets

    def stage_for(self, state: StateT, viewer: Viewer) -> Stage:
        """For the status strip, which may tell this viewer more than `stage` tells everyone."""
        return self.stage(state)

    def listeners(self, state: StateT, speaker: Viewer, thread: str) -> Audience:
        """Who would hear the speaker in one of the ruleset's rooms. A shut room refuses."""
        return EVERYONE

    def roles(self, state: StateT) -> Mapping[str, frozenset[SeatId]]:
        """Offices that a wiki page can be locked to, such as "Keeper", and who holds each."""
        return {}

    def sealed_rolls(self, state: StateT) -> frozenset[int]:
        """Rolls that only GMs may know of for now, whatever their audience."""
        return frozenset()

    # House rules. By default they are the state's field `house_rules`, if it has one.

    house_rules_type: type[Arguments] = Arguments
    house_rules_wait = False  # whether a change in play leaves the turn under way as it was

    def house_rules(self, state: StateT) -> Arguments:
        return getattr(state, "house_rules", Arguments())

    def coming_house_rules(self, state: StateT) -> Arguments | None:
        """Those that have been announced, and that the next turn will bring in."""
        return getattr(state, "coming_rules", None)

    def change_house_rules(self, state: StateT, house_rules: Any) -> StateT:
        """By default they hold at once. `state` is a copy, and may be changed."""
        return state.model_copy(update={"house_rules": house_rules})

    def adopt_house_rules(self, state: StateT) -> StateT:
        """Bring in the coming ones now, and change no figure: the game is still moving in."""
        coming = self.coming_house_rules(state)
        return state.model_copy(update={"house_rules": coming, "coming_rules": None})

    # Corrections, rewinds and moving in

    def sheets(self, state: StateT, context: Context) -> list[Sheet]:
        """The whole position, and a new sheet for each thing that could be added to it."""
        return []

    def may_correct(self, state: StateT, viewer: Viewer) -> bool:
        """Whether this seat may correct and rewind."""
        return viewer.is_gm

    def why_not_rewind(self, *, past: StateT, present: StateT, viewer: Viewer) -> str:
        """Why someone who may correct the game may still not take it back so far."""
        return ""

    def rewind(self, *, past: StateT, present: StateT) -> StateT:
        """`past`, with the counters of `present`, so that no number is used twice."""
        return past

    def take_up(self, state: StateT) -> StateT:
        """The opening state as a game under way, for one that is moving in. It has no deadline."""
        return state

    def why_not_begin(self, state: StateT) -> str:
        """What a position that has been moved in still lacks."""
        return ""


AnyRuleset = Ruleset[Any]
