"""What one person may know of an Open Table."""

from datetime import datetime

from pydantic import BaseModel

from apps.engine.audiences import Viewer
from apps.engine.counters.terms import Value
from apps.open_table.rules.state import Character, State


class View(BaseModel):
    system: str
    phase: str
    round: int
    cast: list[str]  # of the latest round, in its order
    waiting: list[str]
    owing: list[str]  # now. In a set order, the first of those waiting
    in_order: bool
    due_at: datetime | None
    characters: dict[str, Character]
    counters: dict[str, dict[str, Value]]
    sheet: list[str]  # in sentences


def build_view(state: State, viewer: Viewer) -> View:
    board = state.board()
    return View(
        system=state.house_rules.system,
        phase=state.phase,
        round=state.round,
        cast=[state.character(each).name for each in state.cast],
        waiting=[state.character(each).name for each in state.waiting],
        owing=[each.name for each in state.owing],
        in_order=state.in_order,
        due_at=state.due_at,
        characters={state.key_of(each): each for each in state.known_to(viewer)},
        counters=board.seen(viewer),
        sheet=board.sentences_for(viewer),
    )
