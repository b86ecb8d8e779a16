"""Meeting the deadlines that have passed, and keeping a paused game's timers still."""

from datetime import datetime

from apps.engine.events import Event, Notify
from apps.engine.protocol import Deadline
from apps.engine.wording import timed
from apps.games.models import Entry, Seat
from apps.turns import outages
from apps.turns.book import Book
from apps.turns.moves.base import announce, who
from apps.turns.moves.reopening import resume_if_posted
from apps.turns.moves.rewind import rewind_if_ordered


def settle(book: Book) -> None:
    """In the order that they fell: deadlines, and the first and last moments of a dated pause."""
    game, now = book.game, book.now
    while True:
        deadline, pause_at = book.next_deadline(), game.pause_at
        if game.resume_at and game.resume_at <= now and not pause_at:
            hold_timers(book)
            book.record(
                kind=Entry.Kind.TABLE, move="resume", actor=None, events=[resume(book, None)]
            )
        elif pause_at and pause_at <= now and not (deadline and deadline.at < pause_at):
            game.pause_at = None
            event = pause(book, None, at=pause_at)
            book.record(kind=Entry.Kind.TABLE, move="pause", actor=None, events=[event])
        elif deadline is None or deadline.at > now:
            return
        elif not (game.is_live and _spare(book, deadline)):
            _meet(book, deadline)


def _meet(book: Book, deadline: Deadline) -> None:
    now = book.now
    # Met long after its time, a deadline counts from now, so the next one is not burnt too.
    overdue = book.game.is_live and now - deadline.at > outages.SHORTEST_OUTAGE
    book.now = now if overdue else deadline.at
    events = book.take(book.rules.meet_deadline(book.state, deadline.name, book.context(None)))
    if deadline in book.rules.deadlines(book.state):
        raise RuntimeError(f"The rules left the deadline {deadline.name!r} standing.")
    book.record(kind=Entry.Kind.DEADLINE, move=deadline.name, actor=None, events=events)
    rewind_if_ordered(book, events)
    resume_if_posted(book, events)
    book.now = now


def pause(book: Book, seat: Seat | None, *, at: datetime, reason: str = "") -> Event:
    game = book.game
    game.paused_at = game.paused_at or at
    until = f" until {timed(game.resume_at)}" if game.resume_at and not game.pause_at else ""
    return announce("pause", f"{who(seat)} pauses the clock{until}.", reason)


def resume(book: Book, seat: Seat | None) -> Event:
    game = book.game
    if game.needs_fresh_deadlines:
        book.state = book.rules.restart_clock(book.state, book.context(None))
    again = "" if game.moving_in else " again"
    game.paused_at, game.needs_fresh_deadlines, game.moving_in = None, False, False
    game.resume_at = game.resume_at if game.pause_at else None  # a later pause keeps its dates
    public = (each for each in book.rules.deadlines(book.state) if each.audience.everyone)
    deadline = min(public, key=lambda each: each.at, default=None)
    due = f" {deadline.label}: {timed(deadline.at)}." if deadline else ""
    return announce("resume", f"{who(seat)} starts the clock{again}.{due}")


def _spare(book: Book, deadline: Deadline) -> bool:
    """Give back the time lost to an outage. Once only, or a site seldom up would never move."""
    if book.game.spared.get(deadline.name) == deadline.at.timestamp():
        return False
    until = outages.reprieve(deadline.at, now=book.now)
    if until is None:
        return False
    book.postpone(deadline, until - deadline.at)
    running = {each.name for each in book.rules.deadlines(book.state)}
    book.game.spared = {name: at for name, at in book.game.spared.items() if name in running}
    book.game.spared[deadline.name] = until.timestamp()
    text = f"The site was down over a deadline, which has moved. {deadline.label}: {timed(until)}."
    told = deadline.audience
    event = Event(kind="outage", text=text, audience=told, effects=(Notify(told, text),))
    book.record(kind=Entry.Kind.TABLE, move="outage", actor=None, events=[event])
    return True


def hold_timers(book: Book) -> None:
    """Bring a paused game's deadlines up to now, each with the time that it had left."""
    if book.game.paused_at is None or book.now <= book.game.paused_at:
        return
    for deadline in book.rules.deadlines(book.state):
        book.postpone(deadline, book.now - book.game.paused_at)
    book.game.paused_at = book.now
