"""Pausing, resuming, extending and finishing; and the jump of a table's own clock."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Annotated

from pydantic import AwareDatetime, Field

from apps.engine.events import Event, Refusal
from apps.engine.text import Line, Prose, counted
from apps.engine.wording import timed
from apps.games.models import Seat
from apps.turns import deadlines
from apps.turns.book import Book
from apps.turns.moves.base import TableMove, who

LONGEST_EXTENSION_HOURS = 24 * 60


class Pause(TableMove):
    reason: Line = ""

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        if book.game.paused_at:
            raise Refusal("The clock is already paused.")
        book.game.paused_at = book.now
        yield self.announcement(f"{who(seat)} pauses the clock.", self.reason)


class Resume(TableMove):
    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game = book.game
        if not game.paused_at:
            raise Refusal("The clock is already running.")
        if game.needs_fresh_deadlines:
            book.state = book.rules.restart_clock(book.state, book.context(None))
        game.paused_at, game.needs_fresh_deadlines = None, False
        public = (each for each in book.rules.deadlines(book.state) if each.audience.everyone)
        deadline = min(public, key=lambda each: each.at, default=None)
        due = f" {deadline.label}: {timed(deadline.at)}." if deadline else ""
        yield self.announcement(f"{who(seat)} starts the clock again.{due}")


class Extend(TableMove):
    hours: Annotated[int, Field(strict=True, ge=1, le=LONGEST_EXTENSION_HOURS)]
    deadline: Line = ""  # by default, the next
    reason: Line = ""

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        if book.game.paused_at:
            raise Refusal("The clock is paused. Resume it first, then extend.")
        public = (each for each in book.rules.deadlines(book.state) if each.audience.everyone)
        pending = [each for each in public if self.deadline in ("", each.name)]
        if not pending:
            raise Refusal("That deadline is not running now, so it cannot be extended.")
        deadline, by = min(pending, key=lambda each: each.at), timedelta(hours=self.hours)
        book.postpone(deadline, by)
        yield self.announcement(
            f"{who(seat)} gives {counted(self.hours, 'hour')} more. "
            f"{deadline.label}: {timed(deadline.at + by)}.",
            self.reason,
        )


class Finish(TableMove):
    text: Prose = ""

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game = book.game
        game.finished_at, game.paused_at = book.now, None
        game.seat_requests.all().delete()
        if game.invitation:
            game.invitation.delete()
            game.invitation = None
        ending = self.announcement(f"{who(seat)} brings the game to an end.")
        yield ending.model_copy(update={"prose": self.text, "headline": True})


class JumpClock(TableMove):
    needs = "nobody"
    outlasts_the_game = True
    to: AwareDatetime | None = None  # by default, the next deadline

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        game, deadline = book.game, book.next_deadline()
        if game.own_clock is None:
            raise Refusal("Only a practice table has a clock of its own.")
        to = self.to or (deadline.at if deadline else None)
        if to is None:
            raise Refusal("No deadline is running, so there is nothing to jump to.")
        if to < game.own_clock:
            raise Refusal(f"The clock only goes forward, and it shows {timed(game.own_clock)}.")
        book.now = game.own_clock = to
        game.save(update_fields=["own_clock"])
        deadlines.settle(book)
        return ()
