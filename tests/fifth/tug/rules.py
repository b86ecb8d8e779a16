"""Each player pulls once a round, for a die's worth of rope. The first to its length wins."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import StrEnum
from functools import partial

from pydantic import BaseModel

from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Arguments, Count, Move, by_name
from apps.engine.protocol import Deadline, Duty, Outcome, Ruleset, Stage, on_a_copy
from apps.engine.sheets import Sheet, copy_into, whole
from apps.engine.text import Line
from apps.engine.wording import named

SIDES = 6
ROUND = timedelta(days=1)


class Rule(StrEnum):
    PULLING = "pulling"


class HouseRules(Arguments):
    length: Count = 10


class Puller(BaseModel):
    seat: SeatId
    rope: int = 0
    pulled_in: int = 0  # the round


class State(BaseModel):
    house_rules: HouseRules
    round: int = 1
    ends_at: datetime | None = None  # the first pull starts a round's clock
    pullers: list[Puller] = []

    @property
    def winner(self) -> SeatId | None:
        return next((p.seat for p in self.pullers if p.rope >= self.house_rules.length), None)

    @property
    def to_pull(self) -> dict[SeatId, Puller]:
        waiting = {p.seat: p for p in self.pullers if p.pulled_in < self.round}
        return {} if self.winner else waiting


class View(BaseModel):
    round: int
    rope: dict[SeatId, int]
    winner: SeatId | None


class Pull(Move):
    cry: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if not (puller := state.to_pull.get(context.actor or "")):
            raise Refusal("You have no pull left this round.", Rule.PULLING)
        (gain,) = context.dice.roll(sides=SIDES, label="Pull", seat=puller.seat).faces
        puller.rope, puller.pulled_in = puller.rope + gain, state.round
        state.ends_at = None if state.winner else state.ends_at or context.now + ROUND
        yield Event(kind="pull", text=f"{named(puller.seat)} gains {gain}.", prose=self.cry)
        if state.winner:
            yield Event(kind="won", text=f"{named(puller.seat)} wins.", headline=True)


def take_the_rope(state: State, context: Context) -> Iterator[Event]:
    for seat in sorted(context.roster.seats - context.roster.gms - {p.seat for p in state.pullers}):
        state.pullers.append(Puller(seat=seat))
        yield Event(kind="take_the_rope", text=f"{named(seat)} takes the rope.")


def next_round(state: State, context: Context) -> Iterator[Event]:
    state.round, state.ends_at = state.round + 1, None
    yield Event(kind="round", text=f"Round {state.round}", headline=True)


class Tug(Ruleset[State]):
    state_type = State
    house_rules_type = HouseRules
    moves = by_name([Pull])

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, take_the_rope)

    def deadlines(self, state: State) -> list[Deadline]:
        return [Deadline("round", state.ends_at, "The round ends")] if state.ends_at else []

    def meet_deadline(self, state: State, name: str, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, next_round)

    def postpone(self, state: State, name: str, *, until: datetime) -> State:
        return state.model_copy(update={"ends_at": until})

    def restart_clock(self, state: State, context: Context) -> State:
        return state.model_copy(update={"ends_at": state.ends_at and context.now + ROUND})

    def view(self, state: State, viewer: Viewer) -> View:
        rope = {p.seat: p.rope for p in state.pullers}
        return View(round=state.round, rope=rope, winner=state.winner)

    def stage(self, state: State) -> Stage:
        doing = "It is won." if state.winner else "Everyone pulls."
        return Stage(f"Round {state.round}", doing, str(state.round))

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        owing = (seat for seat in state.to_pull if seat in roster.seats)
        return [Duty(seat, "It is your pull.", "tug:pull", "Take your pull") for seat in owing]

    def characters(self, state: State) -> dict[SeatId, str]:
        return {p.seat: "" for p in state.pullers}

    def sheets(self, state: State, context: Context) -> list[Sheet]:
        return [
            Sheet(
                key=f"puller-{number}",
                section="Pullers",
                title=named(p.seat),
                blanks=[whole("rope", "Rope gained", p.rope)],
                save=partial(copy_into, p),
                seats=[p.seat],
            )
            for number, p in enumerate(state.pullers, 1)
        ]

    def pace(self, state: State) -> str:
        return "One pull a day"
