"""A game that comes from elsewhere. Until its clock starts, its sheets are only a draft."""

from apps.engine.amending import AMENDING_MOVES
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move
from apps.engine.playing import make
from apps.turns.open_game import OpenGame

NOT_BEGUN = "The GM is still entering the position. Play begins when they start the clock."


def draft(opened: OpenGame, move: Move, context: Context) -> list[Event]:
    """Make a move that enters the position. Nobody is told, and the story shows nothing."""
    if not isinstance(move, AMENDING_MOVES):
        raise Refusal(NOT_BEGUN)
    return unannounced(opened.take(make(opened.state, move, context)))


def unannounced(events: list[Event]) -> list[Event]:
    return [
        event.model_copy(
            update={
                "quiet": True,
                "effects": tuple(e for e in event.effects if not isinstance(e, Notify)),
            }
        )
        for event in events
    ]
