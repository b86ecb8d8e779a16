"""The one reminder before each deadline, and when the scheduler should next look at a game."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from apps.engine.protocol import Deadline, Duty
from apps.engine.wording import timed
from apps.games.models import Game
from apps.games.records import Timer
from apps.turns.notice_batch import NoticeBatch

SHORTEST_WAIT = timedelta(hours=2)  # under which the first notice is reminder enough
LONGEST_WARNING = timedelta(hours=48)


def limit_of(duty: Duty, deadlines: Iterable[Deadline]) -> Deadline | None:
    """The deadline by which a duty has to be done."""
    binding = (each for each in deadlines if each.hurries and each.room == duty.room)
    return min(binding, key=lambda each: each.at, default=None)


def reminder_for(at: datetime, *, now: datetime) -> datetime | None:
    """With a quarter of the time left, or two days if that is less."""
    return at - min((at - now) / 4, LONGEST_WARNING) if at - now >= SHORTEST_WAIT else None


def set_timers(game: Game, deadlines: Iterable[Deadline], *, now: datetime, idle: bool) -> None:
    """Keep a timer for each deadline. An `idle` game, whose deadline only rolls on, is quiet."""
    known, game.clock.timers = game.clock.timers, {}
    for deadline in deadlines:
        timer = known.get(deadline.name)
        real = game.clock.real_time(deadline.at)
        put_off = real != deadline.at  # by a planned pause, after which it gets its reminder
        real = real if put_off else None
        if timer is None or (timer.falls_at, timer.really_at) != (deadline.at, real):
            # Calendars count whole seconds, so each setting is at least one later than the last.
            later = (timer.set_at if timer else game.created_at) + timedelta(seconds=1)
            timer = Timer(falls_at=deadline.at, really_at=real, set_at=max(now, later))
            if deadline.hurries and not (idle or put_off):
                timer.remind_at = reminder_for(deadline.at, now=now)
        game.clock.timers[deadline.name] = timer
    set_waking_time(game)


def set_waking_time(game: Game) -> None:
    reminders = (timer.remind_at for timer in game.clock.timers.values())
    polls = (timer.remind_at or timer.closes_at for timer in game.clock.polls.values())
    times = [*reminders, *polls, game.next_deadline, game.clock.pause_at, game.clock.resume_at]
    game.wake_at = min(filter(None, times), default=None)


def send_due(
    game: Game,
    deadlines: list[Deadline],
    duties: list[Duty],
    notices: NoticeBatch,
    *,
    now: datetime,
) -> None:
    due = {name: t for name, t in game.clock.timers.items() if t.remind_at and t.remind_at <= now}
    for duty in duties:
        deadline = limit_of(duty, deadlines)
        if deadline and deadline.name in due and not duty.optional:
            preface = f"Deadline near. {deadline.label}: {timed(deadline.at)}."
            notices.tell_of_duty(duty, preface=preface, urgent=True)
    for timer in due.values():
        timer.remind_at = None
    set_waking_time(game)
    game.failure = ""
    game.save(update_fields=["clock", "wake_at", "failure"])
