"""One reminder before each deadline, to those who still owe something."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from apps.engine.protocol import Deadline, Duty
from apps.engine.wording import timed
from apps.games.models import Game
from apps.turns.newsroom import Newsroom

SHORTEST_WAIT = timedelta(hours=2)  # under which the first notice is reminder enough
LONGEST_WARNING = timedelta(hours=48)


def limit_of(duty: Duty, deadlines: Iterable[Deadline]) -> Deadline | None:
    binding = (each for each in deadlines if each.hurries and each.room == duty.room)
    return min(binding, key=lambda each: each.at, default=None)


def plan(game: Game, deadlines: Iterable[Deadline], *, now: datetime, idle: bool) -> None:
    """With a quarter of the time left. An `idle` game's deadline rolls on in silence."""
    planned = {}
    for deadline in (each for each in deadlines if each.hurries):
        wait, falls = deadline.at - now, deadline.at.timestamp()
        remind = (deadline.at - min(wait / 4, LONGEST_WARNING)).timestamp()
        fresh = [falls, None if idle or wait < SHORTEST_WAIT else remind]
        known = game.reminders.get(deadline.name, fresh)
        planned[deadline.name] = known if known[0] == falls else fresh
    game.reminders = planned
    _note_next(game)


def _note_next(game: Game) -> None:
    times = [datetime.fromtimestamp(at, UTC) for _, at in game.reminders.values() if at]
    game.wake_at = min(
        filter(None, [*times, game.next_deadline, game.pause_at, game.resume_at]), default=None
    )


def send_due(
    game: Game, deadlines: list[Deadline], duties: list[Duty], newsroom: Newsroom, *, now: datetime
) -> None:
    due = [name for name, (_, at) in game.reminders.items() if at and at <= now.timestamp() + 0.001]
    for duty in duties:
        deadline = limit_of(duty, deadlines)
        if deadline and deadline.name in due and not duty.optional:
            preface = f"Deadline near. {deadline.label}: {timed(deadline.at)}."
            newsroom.tell_of_duty(duty, preface=preface, urgent=True)
    for name in due:
        game.reminders[name][1] = None
    _note_next(game)
    game.failure = ""
    game.save(update_fields=["reminders", "wake_at", "failure"])
