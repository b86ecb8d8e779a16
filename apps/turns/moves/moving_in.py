"""A game from elsewhere. Until its clock starts, its sheets are a draft and its seats can wait."""

from collections.abc import Iterator

from apps.accounts.models import Invitation
from apps.engine.amending import Amend, ChangeHouseRules, SettleCharacter, make
from apps.engine.audiences import SeatId
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move
from apps.engine.text import Name, fold
from apps.games.access import free_seats
from apps.games.models import Seat
from apps.turns.book import Book
from apps.turns.moves.base import TableMove
from apps.turns.moves.listing import MOST_SEATS


def draft(book: Book, move: Move, actor: SeatId | None) -> list[Event]:
    """Nobody is told, and the story shows nothing."""
    if not isinstance(move, Amend | ChangeHouseRules | SettleCharacter):
        raise Refusal(
            "The GM is still entering the position. Play begins when they start the clock."
        )
    events = book.take(make(book.rules, book.state, move, book.context(actor)))
    return [
        event.model_copy(
            update={
                "quiet": True,
                "effects": tuple(e for e in event.effects if not isinstance(e, Notify)),
            }
        )
        for event in events
    ]


class ReserveSeat(TableMove):
    name: Name

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game = book.game
        if any(fold(each.name) == fold(self.name) for each in book.company.present):
            raise Refusal(f"There is a seat for {self.name} already.")
        game.seat_limit += not free_seats(game, book.seats)
        if game.seat_limit > MOST_SEATS:
            raise Refusal(f"A game has {MOST_SEATS} seats at most.")
        book.add_seat(label=self.name, claim=Invitation.objects.create() if game.is_live else None)
        yield Event(kind="reserve_seat", text="A seat is kept for a player.", quiet=True)
