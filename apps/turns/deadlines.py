"""Meeting the deadlines that have passed, and keeping a paused game's timers still."""

from apps.engine.events import Event, Notify
from apps.engine.protocol import Deadline
from apps.engine.wording import timed
from apps.games.models import Entry
from apps.turns import outages
from apps.turns.book import Book
from apps.turns.moves.rewind import rewind_if_ordered


def settle(book: Book) -> None:
    now = book.now
    while (deadline := book.next_deadline()) and deadline.at <= now:
        if book.game.is_live and _spare(book, deadline):
            continue
        # Met long after its time, a deadline counts from now, so the next one is not burnt too.
        overdue = book.game.is_live and now - deadline.at > outages.SHORTEST_OUTAGE
        book.now = now if overdue else deadline.at
        events = book.take(book.rules.meet_deadline(book.state, deadline.name, book.context(None)))
        if deadline in book.rules.deadlines(book.state):
            raise RuntimeError(f"The rules left the deadline {deadline.name!r} standing.")
        book.record(kind=Entry.Kind.DEADLINE, move=deadline.name, actor=None, events=events)
        rewind_if_ordered(book, events)
        book.now = now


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
