"""Who owes a vote in a poll, and the clock's part: the reminder, and the close."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from apps.engine.audiences import only
from apps.engine.events import Notify
from apps.engine.wording import timed
from apps.games.access import audience_of
from apps.games.models import Game, Seat
from apps.games.records import PollTimer
from apps.posts.models import Post
from apps.turns.notice_batch import NoticeBatch
from apps.turns.reminders import reminder_for, set_waking_time


def running(game: Game) -> QuerySet[Post]:
    posts = Post.objects.filter(pk__in=game.clock.polls, gone="").exclude(entry__void=True)
    return posts.select_related("thread").order_by("pk")


def _readers(post: Post, seats: Iterable[Seat]) -> list[Seat]:
    circles = [audience_of(each.audience) for each in (post, post.thread)]
    return [s for s in seats if s.present and all(each.admits(s.viewer) for each in circles)]


def owing(post: Post, seats: Iterable[Seat]) -> list[str]:
    """The players who are waited for. A GM or the poll's writer may vote, and need not."""
    poll = post.body.poll
    voted = {post.seat, *poll.votes} if poll else None
    return [s.key for s in _readers(post, seats) if voted and not (s.is_gm or s.key in voted)]


def keep_track(game: Game, post: Post, seats: list[Seat], *, now: datetime) -> None:
    """Bring the game's list of polls in line with a post that was written, edited or voted in."""
    poll, timers = post.body.poll, game.clock.polls
    before = timers.pop(post.pk, None)
    if poll and poll.is_open(now) and (poll.closes_at or owing(post, seats)):
        remind_at = poll.closes_at and reminder_for(poll.closes_at, now=now)
        fresh = PollTimer(closes_at=poll.closes_at, remind_at=remind_at)
        timers[post.pk] = before if before and before.closes_at == poll.closes_at else fresh
    if timers.get(post.pk) != before:
        if game.is_live:
            set_waking_time(game)
        # The rest of a paused clock has been moved on, and may be stored only with the state.
        stored = Game.objects.filter(pk=game.pk)
        clock = stored.values_list("clock", flat=True).get().model_copy(update={"polls": timers})
        stored.update(clock=clock, wake_at=game.wake_at)


def tell_of_the_close(post: Post, notices: NoticeBatch, *, but: str = "") -> None:
    readers = only(*(seat.key for seat in _readers(post, notices.seats)))
    text = f"A poll in {post.thread.title} has closed."
    notices.tell(Notify(readers, text, "post", (post.pk,)), but=but)


def send_due(game: Game, notices: NoticeBatch, *, now: datetime) -> None:
    timers = game.clock.polls
    due = {pk: t for pk, t in timers.items() if (at := t.remind_at or t.closes_at) and at <= now}
    for post in running(game).filter(pk__in=due) if due else ():
        if (closes_at := due[post.pk].closes_at) and closes_at > now:
            text = f"Deadline near. A poll in {post.thread.title} closes: {timed(closes_at)}."
            voters = only(*owing(post, notices.seats))
            notices.tell(Notify(voters, text, "post", (post.pk,), urgent=True))
        else:
            tell_of_the_close(post, notices)
    for pk, timer in due.items():
        timer.remind_at = None
        if timer.closes_at and timer.closes_at <= now:
            del timers[pk]
