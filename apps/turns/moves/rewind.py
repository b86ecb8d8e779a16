"""A rewind is a new entry that restores an older state. What it undoes stays visible as void."""

from collections.abc import Iterator

from apps.engine.events import Event, Refusal, RewindGame
from apps.engine.moves import Count
from apps.engine.text import Reason
from apps.engine.wording import timed
from apps.games import journal
from apps.games.models import Entry, Seat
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
        return self.carry_out(book, seat)

    def carry_out(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game, undoable = book.game, journal.undoable(book.game).order_by("number")
        first = (undoable.filter(number=self.before) if self.before else undoable).last()
        if first is None:
            raise Refusal("That move is not in the journal, or has been undone already.")
        past = book.app.state_from(*journal.state_after(game, first.number - 1))
        book.state = book.rules.rewind(past=past, present=book.state)
        undoable.filter(number__gte=first.number).update(void=True)
        game.rewinds += 1
        if game.set_aside and first.number <= game.set_aside[0]:
            game.set_aside = []  # they followed from a turn that is now undone
        game.paused_at, game.needs_fresh_deadlines = book.now, True
        yield self.announcement(
            f"{who(seat)} rewinds the game to just before a move of {timed(first.at)}, and pauses "
            "the clock. What was undone is marked void.",
            self.reason,
        )
        yield from book.catch_up()


def rewind_if_ordered(book: Book, events: list[Event]) -> None:
    for order in (each for event in events for each in event.effects):
        if isinstance(order, RewindGame):
            try:
                told = list(Rewind(before=order.before, reason=order.reason).carry_out(book, None))
            except Refusal as refusal:
                told = [Event(kind="rewind", text=f"Nothing was backed out. {refusal.text}")]
            book.record(kind=Entry.Kind.TABLE, move="rewind", actor=None, events=told)
