"""A game, open for writing. Only `write` and `founding` open one, inside their transaction."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.dispatch import Signal

from apps.accounts.models import User
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.dice import Dice, Source
from apps.engine.events import Event, Refusal
from apps.engine.pending import spoiled
from apps.engine.protocol import Deadline, Duty, Outcome, Step
from apps.games import journal
from apps.games.access import account_of, audience_column, roster
from apps.games.models import Entry, Game, Roll, Seat
from apps.notices.sending import NewNotice
from apps.posts.models import Post
from apps.posts.seat_directory import SeatDirectory
from apps.posts.writing import Written
from apps.turns import failures, polls, reminders, seat_changes
from apps.turns.forecast import retimed
from apps.turns.notice_batch import NoticeBatch
from apps.turns.publishing import EventPublisher
from apps.turns.rulesets import ruleset_app

# Sent after each entry is stored. Only the simulation and the tests listen, to check it.
recorded = Signal()

# The table's own moves may change any column of a game. Those of its rules change only these,
# and the simulation checks that nothing else is left unsaved.
CHANGED_BY_PLAY = (
    *("state", "state_version", "last_entry", "last_roll", "last_roll_in_posts", "reopened"),
    *("stage", "pace", "system", "turn_hours", "next_deadline", "clock", "wake_at", "failure"),
)


class OpenGame:
    def __init__(
        self,
        game: Game,
        seats: list[Seat],
        *,
        now: datetime,
        source: Source,
        stand_in: bool = False,
    ) -> None:
        self.game = game
        self.user: User | None = None  # whoever is making the moves, if it is not the site
        self.app = (
            ruleset_app(game.ruleset).standing_in() if stand_in else ruleset_app(game.ruleset)
        )
        self.rules = self.app.rules
        self.state: Any = self.app.state_from(game.state, game.state_version)
        self.seats = seats
        self.now = game.time_at(now)
        self.dice = Dice(source, game.last_roll, game.last_roll_in_posts)
        self.notices = NoticeBatch(game, self.seats)
        self.written: list[Written] = []  # posts whose rolls the next entry will store
        self._last_roster = roster(self.seats)
        self._as_last_stored = self.state
        self._as_last_told = self.state, self._last_roster, game.moving_in, game.last_entry

    @property
    def directory(self) -> SeatDirectory:
        return SeatDirectory.of(self.game, self.seats, self.rules, self.state)

    def seat(self, key: SeatId | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.key == key), None)

    def add_seat(self, **fields: Any) -> Seat:
        self.seats.append(self.game.seats.create(key=f"s{len(self.seats)}", **fields))
        return self.seats[-1]

    def context(self, actor: SeatId | None) -> Context:
        game, seats, account = self.game, roster(self.seats), account_of(self.user)
        return Context(
            self.rules, actor, seats, self.now, game.zone, self.dice, game.moving_in, account
        )

    def acting_seat(self, context: Context) -> Seat:
        """The seat that is making a move whose rank needs one."""
        seat = self.seat(context.actor)
        assert seat is not None
        return seat

    @property
    def acting_user(self) -> User:
        """The person who is making a move whose rank needs an account."""
        assert self.user is not None
        return self.user

    def state_before(self, number: int) -> Any:
        """The state just before the journal entry of this number."""
        return self.app.state_after(self.game, number - 1)

    def running_deadlines(self) -> list[Deadline]:
        stopped = self.game.clock.paused_at or self.game.finished_at
        return [] if stopped else self.rules.deadlines(self.state)

    def next_deadline(self) -> Deadline | None:
        return min(self.running_deadlines(), key=lambda each: each.at, default=None)

    @property
    def is_overdue(self) -> bool:
        """Whether the rules failed at a deadline that has still not been met."""
        deadline = self.next_deadline() if self.game.failure else None
        return deadline is not None and deadline.at <= self.now

    def postpone(self, deadline: Deadline, by: timedelta) -> None:
        self.state = self.rules.postpone(self.state, deadline.name, until=deadline.at + by)

    def take(self, outcome: Outcome[Any]) -> list[Event]:
        self.state = outcome.state
        return outcome.events

    def reseat(self) -> list[Event]:
        """Let the rules know who is seated. If they fail, people can still come and go."""
        try:
            return self.take(self.rules.reseat(self.state, self.context(None)))
        except Exception as error:
            if isinstance(error, Refusal) or not failures.is_a_fault_in(self.game, error):
                raise
            failures.flag_failure(self.game, error, now=self.now)
            return []

    def record(
        self,
        *,
        kind: Entry.Kind,
        move: str,
        actor: SeatId | None,
        events: Iterable[Event],
        arguments: Mapping[str, Any] | None = None,
        repeats: Entry | None = None,
    ) -> None:
        """Store the state as it now is, with its entry, rolls and posts."""
        game, before = self.game, self._as_last_stored
        was_seated, self._last_roster = self._last_roster, roster(self.seats)
        events = [*events, *seat_changes.noted(was_seated, self._last_roster)]
        events = retimed(events, self.rules.deadlines(self.state), game.clock)
        prose = {event.prose for event in events} - {""}  # the posts keep it, and nothing else does
        entry = Entry(
            game=game,
            number=game.last_entry + 1,
            kind=kind,
            at=self.now,
            actor=actor or "",
            former_seat=repeats.former_seat if repeats else "",
            move=move,
            arguments={
                name: "" if isinstance(value, str) and value in prose else value
                for name, value in (arguments or {}).items()
            },
            events=[event.model_dump(mode="json", exclude_defaults=True) for event in events],
            state_version=self.rules.state_version,
            first_made=(repeats.first_made or repeats.number) if repeats else None,
        )
        stored = self.state.model_dump(mode="json")
        continuous = game.last_entry > 0 and game.state_version == entry.state_version
        journal.note_change(entry, before=game.state if continuous else None, after=stored)
        entry.save()
        publisher = EventPublisher(entry, self.directory, self.dice, self.notices, repeats)
        self.written += publisher.publish(events)
        for each in self.written:
            self.note_poll(each.post)
        if game.is_live and not (repeats or game.reopened or game.moving_in):
            was, now = self.rules.pending(before), self.rules.pending(self.state)
            for notice in spoiled(was, now, events):
                self.notices.tell(notice)
        self._store_rolls(entry)
        idle = kind == Entry.Kind.DEADLINE and all(event.quiet for event in events)
        self._store_game(entry, stored, idle=idle)
        self.app.sync(game, self.state, roster(self.seats))
        self._as_last_stored = self.state
        step = Step(move, kind == Entry.Kind.DEADLINE, events)
        recorded.send(OpenGame, opened=self, entry=entry, before=before, step=step)

    def take_news(self, *, but: SeatId | None = None) -> list[NewNotice]:
        """The notices gathered so far, and one for each whose move it has become."""

        def form_of(duty: Duty) -> object:
            return duty.seat, duty.page, duty.parts, duty.button

        game, (state, seats, was_moving_in, entry) = self.game, self._as_last_told
        self._as_last_told = self.state, roster(self.seats), game.moving_in, game.last_entry
        if game.is_live and game.last_entry > entry and not (game.finished_at or game.moving_in):
            owed = [] if was_moving_in else self.rules.duties(state, seats)
            duties = self.rules.duties(self.state, roster(self.seats))
            same_turn = self.rules.stage(state).turn == self.rules.stage(self.state).turn
            known, still = set(map(form_of, owed)), set(map(form_of, duties))
            for duty in owed:
                if not (same_turn and form_of(duty) in still):
                    self.notices.withdraw(duty)
            for duty in duties:
                waiting = game.reopened and duty.seat not in seats.gms
                if duty.seat != but and form_of(duty) not in known and not waiting:
                    self.notices.tell_of_duty(duty)
        return self.notices.take()

    def note_poll(self, post: Post) -> None:
        if post.inlays or post.pk in self.game.clock.polls:
            polls.keep_track(self.game, post, self.seats, now=self.now)

    def remind(self) -> None:
        if self.game.wake_at and self.game.wake_at <= self.now:
            duties = self.rules.duties(self.state, roster(self.seats))
            away = {seat.key for seat in self.seats if seat.user and seat.user.is_away(self.now)}
            owed = [duty for duty in duties if duty.seat not in away]
            polls.send_due(self.game, self.notices, now=self.now)
            reminders.send_due(
                self.game, self.running_deadlines(), owed, self.notices, now=self.now
            )

    def _store_rolls(self, entry: Entry) -> None:
        posts = {id(roll): each.post for each in self.written for roll in each.rolls}
        Roll.objects.bulk_create(
            Roll(
                game=self.game,
                entry=entry,
                post=posts.get(id(roll)),
                log=roll.log,
                number=roll.number,
                seat=roll.seat or "",
                label=roll.label,
                sides=roll.sides,
                faces=roll.faces,
                audience=audience_column(roll.audience),
            )
            for roll in self.dice.drawn
        )
        self.dice.drawn.clear()
        self.written.clear()

    def _store_game(self, entry: Entry, stored: journal.Stored, *, idle: bool) -> None:
        game, deadline = self.game, self.next_deadline()
        game.state, game.state_version = stored, entry.state_version
        game.last_entry, game.last_roll = entry.number, self.dice.last_number
        game.last_roll_in_posts = self.dice.last_in_posts
        if not self.app.stands_in:  # or else what the real rules last said is kept
            game.stage, game.pace = self.rules.stage(self.state).label, self.rules.pace(self.state)
            game.system, game.turn_hours = (
                self.rules.system(self.state),
                self.rules.turn_hours(self.state),
            )
            game.next_deadline = deadline.at if deadline else None
            game.failure = game.failure if self.is_overdue else ""
            if game.is_live:
                reminders.set_timers(game, self.running_deadlines(), now=self.now, idle=idle)
        game.save(update_fields=None if entry.kind == Entry.Kind.TABLE else CHANGED_BY_PLAY)
