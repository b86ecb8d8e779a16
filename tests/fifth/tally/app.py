"""The least that a ruleset can be: no clock, no sheets, no house rules and no template."""

from collections.abc import Iterator

from pydantic import BaseModel

from apps.engine.audiences import Roster, Viewer
from apps.engine.context import Context
from apps.engine.events import Event
from apps.engine.moves import Move, by_name
from apps.engine.protocol import Duty, Ruleset, Stage
from apps.kit import RulesetApp


class State(BaseModel):
    marks: int = 0


class Mark(Move):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        state.marks += 1
        yield Event(kind="mark", text="A mark is made.")


class Tally(Ruleset[State]):
    state_type = State
    moves = by_name([Mark])

    def view(self, state: State, viewer: Viewer) -> State:
        return state

    def stage(self, state: State) -> Stage:
        return Stage(f"Marks: {state.marks}", "Anyone may add one.", "0", started=state.marks > 0)

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        offer = "Add a mark, if you like.", "tally:mark", "Make a mark"
        return [Duty(seat, *offer, optional=True) for seat in sorted(roster.seats)]


class TallyApp(RulesetApp):
    verbose_name, slug, genre = "Tally", "tally", "An example ruleset"
    blurb = credit = "Tally shows how little a ruleset needs."
    rules = Tally()
