"""The base of the moves that every game has, whatever is played: talk, seats and the clock."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from apps.engine.audiences import EVERYONE, SeatId
from apps.engine.context import Context
from apps.engine.events import Event, Notify
from apps.engine.moves import Move
from apps.engine.ranks import Rank
from apps.engine.wording import named
from apps.turns.open_game import OpenGame


class TableMove(Move):
    """A move that plays on the whole open game, where a ruleset's is given only the state."""

    needs: ClassVar[Rank] = "gm"
    outlasts_the_game: ClassVar[bool] = False  # can still be made once the game is finished
    is_a_seats_own: ClassVar[bool] = True  # and not the site's or its staff's, so the API has it

    @abstractmethod
    def play(self, opened: OpenGame, context: Context, /) -> Iterable[Event]:
        """Make the move. If it has no events, as a post has none, the journal gets no entry."""

    def sequel(self, opened: OpenGame, context: Context) -> Sequence[Move]:
        """Further moves, which the same seat then makes in the same write."""
        return []

    def event(self, text: str, *effects: Notify) -> Event:
        return Event(kind=self.move_name(), text=text, effects=effects)

    def announcement(self, text: str, reason: str = "") -> Event:
        return announce(self.move_name(), text, reason)


def who(actor: SeatId | None) -> str:
    return named(actor) if actor else "The site"


def announce(kind: str, text: str, reason: str = "") -> Event:
    """An event that everyone is notified of."""
    text += f" Reason: {reason}" if reason else ""
    return Event(kind=kind, text=text, effects=(Notify(EVERYONE, text),))
