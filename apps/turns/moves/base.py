"""Moves that belong to the table, whatever is being played on it."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Literal

from apps.engine.audiences import EVERYONE
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move
from apps.engine.wording import named
from apps.games.models import Seat
from apps.turns.book import Book

Rank = Literal["nobody", "seat", "gm", "host"]


def why_outranked(seat: Seat | None, needs: Rank) -> str:
    if needs == "seat" and not seat:
        return "You have no seat in this game."
    if needs == "gm" and not (seat and seat.is_gm):
        return "Only a GM of this game can do that."
    if needs == "host" and not (seat and seat.is_host):
        return "Only the host of this game can do that."
    return ""


class TableMove(Move):
    needs: ClassVar[Rank] = "gm"
    outlasts_the_game: ClassVar[bool] = False

    def check_rank(self, seat: Seat | None) -> None:
        if why := why_outranked(seat, self.needs):
            raise Refusal(why)

    @abstractmethod
    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]: ...

    def sequel(self) -> list[Move]:
        """What its maker does next in the game itself."""
        return []

    def event(self, text: str, *effects: Notify) -> Event:
        return Event(kind=self.move_name(), text=text, effects=effects)

    def announcement(self, text: str, reason: str = "") -> Event:
        return announce(self.move_name(), text, reason)


def who(seat: Seat | None) -> str:
    return named(seat.key) if seat else "The site"


def announce(kind: str, text: str, reason: str = "") -> Event:
    text += f" Reason: {reason}" if reason else ""
    return Event(kind=kind, text=text, effects=(Notify(EVERYONE, text),))
