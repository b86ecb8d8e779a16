"""Pausing and resuming the clock, and extending a deadline."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

from django.urls import path
from pydantic import Field

from apps.accounts.fields import (
    DayField,
    Pick,
    WholeNumberField,
)
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Line, counted, listed
from apps.engine.wording import timed
from apps.pages.fields import reason_field
from apps.pages.form_pages import table_view
from apps.pages.move_form import MoveForm, TableForm
from apps.turns import deadlines
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove, who

LONGEST_EXTENSION_HOURS = 24 * 60
FURTHEST_PAUSE_DAYS = 366


class Pause(TableMove):
    reason: Line = ""
    first_day: date | None = None  # by default, at once
    last_day: date | None = None  # by default, until a GM resumes

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        clock = opened.game.clock
        if opened.game.moving_in or (clock.paused_at and not self.last_day):
            raise Refusal("The clock is already paused.")
        start, end = self._span(opened)
        if clock.pause_at and (self.first_day or self.last_day):
            raise Refusal("A pause is planned already. Call it off first.")
        clock.resume_at = end or (clock.resume_at if clock.pause_at else None)
        if start > opened.now:
            clock.pause_at = start
            until = f" until {timed(clock.resume_at)}" if clock.resume_at else ""
            yield self.announcement(
                f"The clock will be paused from {timed(start)}{until}.", self.reason
            )
        else:
            yield deadlines.pause(opened, context.actor, at=opened.now, reason=self.reason)

    def _span(self, opened: OpenGame) -> tuple[datetime, datetime | None]:
        zone, first, last = opened.game.zone, self.first_day, self.last_day
        today = opened.now.astimezone(zone).date()
        if (first or last) and not opened.game.is_live:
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
    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        if not opened.game.clock.pause_at:
            raise Refusal("No pause is planned.")
        opened.game.clock.pause_at = opened.game.clock.resume_at = None
        yield self.announcement(f"{who(context.actor)} calls off the planned pause.")


class Resume(TableMove):
    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        if not opened.game.clock.paused_at:
            raise Refusal("The clock is already running.")
        if why := opened.game.moving_in and opened.rules.why_not_begin(opened.state):
            raise Refusal(why)
        yield deadlines.resume(opened, context.actor)


class Extend(TableMove):
    hours: Annotated[int, Field(strict=True, ge=1, le=LONGEST_EXTENSION_HOURS)]
    deadline: Line = ""  # by default, the next
    reason: Line = ""

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        if opened.game.clock.paused_at:
            raise Refusal("The clock is paused. Resume it first, then extend.")
        running = opened.rules.deadlines(opened.state)
        pending = [
            each for each in running if each.is_the_gms_to_move and self.deadline in ("", each.name)
        ]
        if not pending:
            raise Refusal("That deadline is not running now, so it cannot be extended.")
        deadline, by = min(pending, key=lambda each: each.at), timedelta(hours=self.hours)
        opened.postpone(deadline, by)
        event = self.announcement(
            f"{who(context.actor)} gives {counted(self.hours, 'hour')} more. "
            f"{deadline.label}: {timed(deadline.at + by)}.",
            self.reason,
        )
        told = {"audience": deadline.audience, "effects": (Notify(deadline.audience, event.text),)}
        private = not deadline.audience.everyone
        yield event.model_copy(
            update=told | {"thread": (private and deadline.room) or event.thread}
        )


class PauseForm(TableForm):
    move = Pause
    heading = button = "Pause the clock"
    intro = "Every timer keeps the time that it has left. People can still post and make moves."
    first_day = DayField(help_text="Leave it empty to pause now.")
    last_day = DayField(help_text="Leave it empty to resume by hand. Days are the game's own.")
    reason = reason_field(required=False)


class CallOffPauseForm(TableForm):
    move = CallOffPause
    heading = button = "Call off the planned pause"


class ResumeForm(TableForm):
    move = Resume
    heading = button = "Resume the clock"

    def prepare(self) -> None:
        if self.table.game.moving_in:
            self.heading = self.button = "Start the clock"
            self.intro = "Play begins. From then on, a change to a sheet is a public correction."
            owners = {key for each in self.table.sheets if not each.new for key in each.seats}
            players = (seat for seat in self.table.members.present if not seat.is_gm)
            if owners and (bare := [seat.name for seat in players if seat.key not in owners]):
                self.intro += f" There is no sheet yet for {listed(bare)}."
            if waiting := [seat.name for seat in self.table.members.present if seat.claim]:
                self.intro += f" Yet to claim a seat, and still able to: {listed(waiting)}."


class ExtendForm(MoveForm):
    move, heading, button = Extend, "Extend a deadline", "Extend"
    deadline = Pick(radio=True, required=False)
    hours = WholeNumberField(
        label="Hours more", min_value=1, max_value=LONGEST_EXTENSION_HOURS, initial=24
    )
    reason = reason_field(required=False)

    def prepare(self) -> None:
        choices = {each.name: each.label for each in self.table.agenda.extendable}
        self.offer("deadline", choices)
        self.initial["deadline"] = next(iter(choices), "")
        self.why_not = "" if choices else "No deadline is running."


urlpatterns = [
    path("pause/", table_view(PauseForm), name="pause"),
    path("pause/off/", table_view(CallOffPauseForm), name="call_off_pause"),
    path("resume/", table_view(ResumeForm), name="resume"),
    path("extend/", table_view(ExtendForm), name="extend"),
]
