"""Running the rules' own clauses."""

from collections.abc import Collection, Iterator

from apps.elemental_oblivion.rules import world
from apps.elemental_oblivion.rules.state import State
from apps.engine.audiences import SeatId
from apps.engine.counters.effects import run_event
from apps.engine.counters.terms import Clause
from apps.engine.dice import Dice
from apps.engine.events import Card


def run(
    state: State,
    event: str,
    dice: Dice,
    *,
    seats: Collection[SeatId] | None = None,
    among: Collection[Clause] | None = None,
) -> Iterator[Card]:
    """In cell order, for `seats` or else for all, with a card for each rule that did something."""
    for cell, rule in enumerate(state.hierarchy.rules, start=1):
        if clauses := [
            c for c in rule.clauses if c.when == event and (among is None or c in among)
        ]:
            board = world.board(state)
            mages = [m for m in board.subjects if m.active and (seats is None or m.id in seats)]
            report = run_event(board, clauses, event, mages, dice)
            yield from report.cards(f"By rule {cell}").values()
