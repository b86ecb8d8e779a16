"""Meeting the deadlines that have passed, and keeping a paused game's timers still."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from apps.engine.audiences import SeatId
from apps.engine.events import Event, Notify, Refusal
from apps.engine.protocol import Deadline
from apps.engine.stand_in import OUT_OF_ORDER
from apps.engine.wording import timed
from apps.games.models import Entry
from apps.turns.open_game import OpenGame
from apps.turns.outages import SHORTEST_OUTAGE, Outages
from apps.turns.replaying import replay_if_posted
from apps.turns.rewinding import rewind_if_ordered
from apps.turns.table_move import announce, who


def meet_all_due(opened: OpenGame, outages: Outages) -> None:
    """Meet every deadline that has passed, and begin or end any planned pause, in order of time."""
    game, clock, now = opened.game, opened.game.clock, opened.now
    while True:
        deadline, pause_at = opened.next_deadline(), clock.pause_at
        if clock.resume_at and clock.resume_at <= now and not pause_at:
            with _as_of(opened, clock.resume_at):
                shift_paused_deadlines(opened)
                event = resume(opened, None)
                opened.record(kind=Entry.Kind.TABLE, move="resume", actor=None, events=[event])
        elif pause_at and pause_at <= now and not (deadline and deadline.at < pause_at):
            clock.pause_at = None
            event = pause(opened, None, at=pause_at)
            opened.record(kind=Entry.Kind.TABLE, move="pause", actor=None, events=[event])
        elif deadline is None or deadline.at > now:
            return
        elif not (game.is_live and _postpone_for_outage(opened, deadline, outages)):
            with _as_of(opened, deadline.at):
                _meet(opened, deadline)


@contextmanager
def _as_of(opened: OpenGame, due: datetime) -> Iterator[None]:
    """Do a thing at its own time. Long after that it counts from now, or the next might be past."""
    now = opened.now
    overdue = opened.game.is_live and now - due > SHORTEST_OUTAGE
    opened.now = now if overdue else due
    yield
    opened.now = now


def _meet(opened: OpenGame, deadline: Deadline) -> None:
    events = opened.take(
        opened.rules.meet_deadline(opened.state, deadline.name, opened.context(None))
    )
    if deadline in opened.rules.deadlines(opened.state):
        raise RuntimeError(f"The rules left the deadline {deadline.name!r} standing.")
    opened.record(kind=Entry.Kind.DEADLINE, move=deadline.name, actor=None, events=events)
    rewind_if_ordered(opened, events)
    replay_if_posted(opened, events)


def pause(opened: OpenGame, actor: SeatId | None, *, at: datetime, reason: str = "") -> Event:
    clock = opened.game.clock
    clock.paused_at = clock.paused_at or at
    until = f" until {timed(clock.resume_at)}" if clock.resume_at and not clock.pause_at else ""
    return announce("pause", f"{who(actor)} pauses the clock{until}.", reason)


def resume(opened: OpenGame, actor: SeatId | None) -> Event:
    game, clock = opened.game, opened.game.clock
    if opened.app.stands_in:  # the deadlines cannot be moved on by the time that was paused
        raise Refusal(OUT_OF_ORDER)
    if clock.needs_fresh_deadlines:
        opened.state = opened.rules.restart_clock(opened.state, opened.context(None))
    again = "" if game.moving_in else " again"
    clock.paused_at, clock.needs_fresh_deadlines, game.moving_in = None, False, False
    clock.resume_at = clock.resume_at if clock.pause_at else None  # a later pause keeps its dates
    public = (each for each in opened.rules.deadlines(opened.state) if each.audience.everyone)
    deadline = min(public, key=lambda each: each.at, default=None)
    due = f" {deadline.label}: {timed(deadline.at)}." if deadline else ""
    return announce("resume", f"{who(actor)} starts the clock{again}.{due}")


def _postpone_for_outage(opened: OpenGame, deadline: Deadline, outages: Outages) -> bool:
    """Give back the time lost to an outage. Once only, or a site seldom up would never move."""
    clock = opened.game.clock
    if clock.spared.get(deadline.name) == deadline.at:
        return False
    until = outages.reprieve(deadline.at, now=opened.now)
    if until is None:
        return False
    opened.postpone(deadline, until - deadline.at)
    running = {each.name for each in opened.rules.deadlines(opened.state)}
    clock.spared = {name: at for name, at in clock.spared.items() if name in running}
    clock.spared[deadline.name] = until
    text = f"The site was down over a deadline, which has moved. {deadline.label}: {timed(until)}."
    told = deadline.audience
    event = Event(kind="outage", text=text, audience=told, effects=(Notify(told, text),))
    opened.record(kind=Entry.Kind.TABLE, move="outage", actor=None, events=[event])
    return True


def shift_paused_deadlines(opened: OpenGame) -> None:
    """Bring a paused game's deadlines up to now, each with the time that it had left."""
    clock = opened.game.clock
    if clock.paused_at is None or opened.now <= clock.paused_at or opened.app.stands_in:
        return
    for deadline in opened.rules.deadlines(opened.state):
        opened.postpone(deadline, opened.now - clock.paused_at)
    clock.paused_at = opened.now
