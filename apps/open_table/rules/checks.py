"""What a sound state is, and what the simulation's players try."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from apps.engine.audiences import SeatId
from apps.engine.counters import inventing
from apps.open_table.rules.state import State


def faults(state: State) -> Iterator[str]:
    board, ids = state.board(), {each.id for each in state.characters}
    yield from board.faults()
    if not len(state.characters) == len(ids) == len({each.key for each in board.subjects}):
        yield "Two characters share an id or a name."
    if any(each.values.keys() - ids - {board.world.id} for each in board.counters):
        yield "A counter has a value for a character who is gone."
    here = {each.id for each in state.characters if each.in_play and not each.hidden}
    if not set(state.waiting) <= set(state.cast) <= here:
        yield "A round waits for a character who cannot post."
    if (state.phase == "round") != bool(state.waiting) or (state.due_at and not state.waiting):
        yield "A round waits for nobody, or somebody owes a post outside one."


def hints(state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
    board, names = state.board(), [each.name for each in state.characters]
    own = [each.name for each in state.characters if each.player == seat] or names
    changes, deeds = inventing.settings(board, pick), inventing.actions(board, pick)
    change, deed = pick.choice(changes or [{}]), pick.choice(deeds or [{}])
    timely = ["end_turn", "take_action"] if state.waiting else ["start", "open_round"]
    return {
        "move": timely
        if len(names) > 1 and board.counters
        else ["create_character", "define_sheet"],
        "character": own,
        "end_turn.character": [each.name for each in state.owing] or own,
        "characters": [[], pick.sample(names, min(len(names), 3))],
        "player": ["", "", seat],
        "changes": [changes[:2], changes[-1:]],
        "set_counter.character": [change.pop("subject", None)],
        **{name: [value] for name, value in inventing.invent(board, pick, afresh=True).items()},
        **{f"set_counter.{name}": [change.get(name)] for name in ("counter", "value", "add")},
        **{f"take_action.{name}": [value] for name, value in deed.items()},
    }
