"""Pausing, resuming, extending and finishing; and the jump of a table's own clock."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime, Field

from apps.accounts.models import Invitation
from apps.engine.events import Event, OpenThread, Refusal
from apps.engine.text import Line, Prose, counted
from apps.engine.wording import timed
from apps.games.models import Seat
from apps.posts.models import EPILOGUE
from apps.turns import deadlines
from apps.turns.book import Book
from apps.turns.moves.base import TableMove, who

LONGEST_EXTENSION_HOURS = 24 * 60
FURTHEST_PAUSE_DAYS = 366
LONGEST_JUMP_DAYS = 1000  # each deadline on the way is met, so a mistyped year would take hours


class Pause(TableMove):
    reason: Line = ""
    first_day: date | None = None  # by default, at once
    last_day: date | None = None  # by default, until a GM resumes

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game = book.game
        if game.moving_in or (game.paused_at and not self.last_day):
            raise Refusal("The clock is already paused.")
        start, end = self._span(book)
        if game.pause_at and (self.first_day or self.last_day):
            raise Refusal("A pause is planned already. Call it off first.")
        game.resume_at = end or (game.resume_at if game.pause_at else None)
        if start > book.now:
            game.pause_at = start
            until = f" until {timed(game.resume_at)}" if game.resume_at else ""
            yield self.announcement(
                f"The clock will be paused from {timed(start)}{until}.", self.reason
            )
        else:
            yield deadlines.pause(book, seat, at=book.now, reason=self.reason)

    def _span(self, book: Book) -> tuple[datetime, datetime | None]:
        zone, first, last = book.game.zone, self.first_day, self.last_day
        today = book.now.astimezone(zone).date()
        if (first or last) and not book.game.is_live:
            raise Refusal(
                "A practice table's clock waits for you anyway, so its pauses need no dates."
            )
        if max(first or today, last or today) > today + timedelta(days=FURTHEST_PAUSE_DAYS):
            raise Refusal(f"A pause's dates can be {FURTHEST_PAUSE_DAYS} days ahead at most.")
        if last and last < max(first or today, today):
            raise Refusal("The last day has to be today or later, and not before the first.")
        start = datetime.combine(max(first or today, today), time.min, zone).astimezone(UTC)
        if last is None:
            return start, None
        return start, datetime.combine(last + timedelta(days=1), time.min, zone).astimezone(UTC)


class CallOffPause(TableMove):
    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        if not book.game.pause_at:
            raise Refusal("No pause is planned.")
        book.game.pause_at = book.game.resume_at = None
        yield self.announcement(f"{who(seat)} calls off the planned pause.")


class Resume(TableMove):
    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        if not book.game.paused_at:
            raise Refusal("The clock is already running.")
        if why := book.game.moving_in and book.rules.why_not_begin(book.state):
            raise Refusal(why)
        yield deadlines.resume(book, seat)


class ChangeZone(TableMove):
    """Deadlines that are already running keep their instants."""

    zone: ZoneInfo

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        book.game.timezone = self.zone.key
        yield self.announcement(f"From the next turn, this game keeps {self.zone.key} time.")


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
        game.finished_at, game.paused_at, game.pause_at, game.resume_at = book.now, None, None, None
        game.seat_requests.all().delete()
        if game.invitation:
            game.invitation.delete()
            game.invitation = None
        ending = self.announcement(f"{who(seat)} brings the game to an end.")
        effects = (*ending.effects, OpenThread(EPILOGUE, "Epilogue", in_character=True))
        yield ending.model_copy(update={"prose": self.text, "headline": True, "effects": effects})


class Revive(TableMove):
    outlasts_the_game = True

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game = book.game
        if not game.finished_at:
            raise Refusal("This game is not finished.")
        game.finished_at, game.paused_at, game.needs_fresh_deadlines = None, book.now, True
        game.invitation = Invitation.objects.create() if game.is_live else None
        yield self.announcement(
            f"{who(seat)} reopens the game. Its clock waits until they resume it."
        )
        yield from book.catch_up()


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
        if self.to and to - game.own_clock > timedelta(days=LONGEST_JUMP_DAYS):
            raise Refusal(
                f"The clock can jump {LONGEST_JUMP_DAYS:,} days at a time, and that is "
                f"{(to - game.own_clock).days:,}. Check the year."
            )
        book.now = game.own_clock = to
        game.save(update_fields=["own_clock"])
        deadlines.settle(book)
        return ()
