"""A rewind is a new entry that restores an older state. What it undoes stays visible as void."""

from collections.abc import Iterator

from apps.engine.events import Event, Refusal
from apps.engine.moves import Count
from apps.engine.text import Reason
from apps.engine.wording import timed
from apps.games import journal
from apps.games.models import Seat
from apps.turns.book import Book
from apps.turns.moves.base import TableMove, who


class Rewind(TableMove):
    needs = "seat"
    before: Count | None = None  # the first entry to undo; by default, the last that can be
    reason: Reason

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        assert seat is not None
        if not book.rules.may_correct(book.state, seat.viewer):
            raise Refusal("Your seat may not rewind this game.")
        game, undoable = book.game, journal.undoable(book.game).order_by("number")
        first = (undoable.filter(number=self.before) if self.before else undoable).last()
        if first is None:
            raise Refusal("That move is not in the journal, or has been undone already.")
        past = book.app.state_from(*journal.state_after(game, first.number - 1))
        book.state = book.rules.rewind(past=past, present=book.state)
        undoable.filter(number__gte=first.number).update(void=True)
        game.rewinds += 1
        game.paused_at, game.needs_fresh_deadlines = book.now, True
        yield self.announcement(
            f"{who(seat)} rewinds the game to just before a move of {timed(first.at)}, and pauses "
            "the clock. What was undone is marked void.",
            self.reason,
        )
        yield from book.take(book.rules.reseat(book.state, book.context(None)))
