"""The least that a ruleset can be: no clock, no sheets, no house rules and no template."""

from collections.abc import Iterator

from pydantic import BaseModel

from apps.engine.audiences import Viewer
from apps.engine.context import Context
from apps.engine.events import Event
from apps.engine.moves import Move, by_name
from apps.engine.protocol import Ruleset, Stage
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
        return Stage(f"Marks: {state.marks}", "Anyone may add one.", "0")


class TallyApp(RulesetApp):
    verbose_name, slug, genre = "Tally", "tally", "An example ruleset"
    blurb = credit = "Tally shows how little a ruleset needs."
    rules = Tally()
