"""The GM's moves in a game that goes by turns."""

from collections.abc import Iterator
from typing import Any

from apps.engine.audiences import GMS
from apps.engine.context import Context
from apps.engine.desk import Desk, TurnState
from apps.engine.events import Event
from apps.engine.moves import Move
from apps.engine.text import Prose


def _desk_in_use(state: TurnState, context: Context) -> Desk[Any]:
    desk: Desk[Any] = context.rules.desk
    desk.refuse_unless_under_way(state)
    return desk


class LockTurn(Move):
    """Lock the orders before their deadline, without rolling."""

    needs = "gm"

    def play(self, state: TurnState, context: Context) -> Iterator[Event]:
        return _desk_in_use(state, context).lock_by_hand(state, context)


class RollTurn(Move):
    needs = "gm"

    def play(self, state: TurnState, context: Context) -> Iterator[Event]:
        return _desk_in_use(state, context).roll_by_hand(state, context)


class PostTurn(Move):
    needs = "gm"
    text: Prose | None = None  # None: the story saved in the draft

    def play(self, state: TurnState, context: Context) -> Iterator[Event]:
        desk = _desk_in_use(state, context)
        desk.refuse_unless_rolled(state)
        state.story = state.story if self.text is None else self.text
        return desk.post(state, context)


class DraftStory(Move):
    """Save the story, so that it goes out even if the site does the posting."""

    needs = "gm"
    text: Prose

    def play(self, state: TurnState, context: Context) -> Iterator[Event]:
        _desk_in_use(state, context)
        state.story = self.text
        yield Event(kind="draft_story", text="The story is saved.", audience=GMS, quiet=True)


DESK_MOVES: list[type[Move]] = [LockTurn, RollTurn, PostTurn, DraftStory]
