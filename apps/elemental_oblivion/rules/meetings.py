"""Calling, opening and reporting Meetings. Only those asked know of one before its minutes."""

from collections.abc import Iterator
from datetime import UTC, timedelta
from typing import Annotated

from pydantic import AwareDatetime, Field

from apps.elemental_oblivion.rules.anchors import MEETINGS, Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.moves import (
    meeting_key,
    names,
    numbered,
    own_mage,
    require_heartbeat,
    require_mages,
    settling,
)
from apps.elemental_oblivion.rules.state import Mage, Meeting, State
from apps.engine.audiences import SeatId, only
from apps.engine.context import Context
from apps.engine.events import Effect, Event, Notify, OpenThread, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import Line, counted
from apps.engine.wording import named, timed

SHORTEST_HOURS, LONGEST_HOURS = 0.25, 24


def known_meeting(state: State, context: Context, number: int, *statuses: str) -> Meeting:
    """A Meeting that one was not asked to answers like one that does not exist."""
    mine = (m for m in state.meetings if context.actor in m.present and m.status in statuses)
    return numbered(mine, number, "Meeting", Topic.CALLING)


def open_meeting_of(state: State, seat: SeatId | None) -> Meeting | None:
    return next((m for m in state.meetings if m.status == "open" and seat in m.present), None)


def in_room(meeting: Meeting, kind: str, text: str, *effects: Effect) -> Event:
    audience = only(*meeting.present)
    return Event(kind=kind, text=text, audience=audience, thread=meeting.room, effects=effects)


def _to_the_party(meeting: Meeting, kind: str, text: str, *, tell: bool = True) -> Event:
    audience = only(*meeting.present)
    effects = (Notify(audience, text, MEETINGS, urgent=True),) if tell else ()
    return Event(kind=kind, text=text, audience=audience, quiet=True, effects=effects)


def call_off(state: State, meeting: Meeting, why: str, *, by_choice: bool = False) -> Event:
    state.meetings.remove(meeting)
    text, party = f"Meeting {meeting.number} is off. {why}", only(*meeting.present)
    called = meeting.status != "reported"
    told = Notify(party, text, MEETINGS, urgent=called, even_the_actor=not by_choice)
    return Event(
        kind="call_off",
        text=text,
        audience=party,
        thread=meeting.room,
        quiet=called,
        effects=(told,),
        settles=(meeting_key(meeting),),
    )


def passes_lift_the_limit(state: State) -> bool:
    rules = state.hierarchy
    passes, limit = rules.cell_of_law(Law.PASSES), rules.cell_of_law(Law.MEET_ONCE)
    return passes is not None and not (rules.has(Law.PRIORITY) and limit and limit < passes)


def _holds_a_pass(state: State, mage: Mage) -> bool:
    latest = (each.large for each in state.meetings if mage.seat in each.latest_for)
    return next(latest, mage.has_pass)


def is_meeting(state: State, seat: SeatId) -> bool:
    """Even if they have left it."""
    return any(each.status == "open" and seat in each.attendees for each in state.meetings)


def check_may_gather(state: State, seats: list[SeatId]) -> None:
    if len(seats) < 2:
        raise Refusal("A Meeting takes at least one other Mage.", Topic.CALLING)
    require_mages(state, seats, Topic.CALLING)
    most = state.hierarchy.number(Law.MEET_ONCE)
    all_hold_passes = all(_holds_a_pass(state, mage) for mage in state.active if mage.seat in seats)
    if most is None or (all_hold_passes and passes_lift_the_limit(state)):
        return
    sitting = [sorted(each.attendees) for each in state.meetings if each.status == "open"]
    if [*state.gatherings, *sitting].count(sorted(seats)) >= most:
        raise Refusal(
            f"By {state.hierarchy.cite(Law.MEET_ONCE)}, {names(seats)} can meet only "
            f"{counted(most, 'time')} in a heartbeat. Add someone, or wait for the beat.",
            Topic.MEETING_LIMITS,
        )


def gather(state: State, meeting: Meeting, seats: list[SeatId]) -> None:
    check_may_gather(state, seats)
    fraction = state.hierarchy.mechanism(Law.PASSES)
    top, bottom = fraction.numbers if fraction else (1, 0)
    for other in state.meetings:
        other.latest_for = [seat for seat in other.latest_for if seat not in seats]
    meeting.large, meeting.latest_for = len(seats) * bottom > top * len(state.active), seats


def put_on_record(state: State, meeting: Meeting) -> None:
    state.gatherings.append(sorted(meeting.attendees))
    for mage in (each for each in state.mages if each.seat in meeting.attendees):
        mage.met = True
        mage.has_pass = meeting.large if mage.seat in meeting.latest_for else mage.has_pass


def _sit(state: State, meeting: Meeting, seats: list[SeatId], text: str) -> Event:
    meeting.pawns = {mage.seat: mage.pawns for mage in state.active if mage.seat in seats}
    audience = only(*seats)
    room = OpenThread(meeting.room, f"Meeting {meeting.number}", True, audience, tab="meetings")
    return in_room(
        meeting,
        "meeting_opens",
        text,
        room,
        Notify(audience, text, "thread", (room.slug,), urgent=True),
    )


def _open(state: State, meeting: Meeting, context: Context) -> Event:
    seats = [seat for seat in meeting.present if seat in meeting.accepted]
    gather(state, meeting, seats)
    meeting.status, meeting.due_at = "open", context.now + timedelta(minutes=meeting.minutes)
    return _sit(state, meeting, seats, f"Meeting {meeting.number} is open, with {names(seats)}.")


def _anyone_busy(state: State, meeting: Meeting) -> bool:
    return any(open_meeting_of(state, seat) for seat in meeting.accepted)


def open_those_ready(state: State, context: Context) -> Iterator[Event]:
    """A call that all have accepted opens as soon as its time has come and they are all free."""
    for meeting in list(state.meetings):
        ready = meeting.status == "called" and set(meeting.accepted) == set(meeting.invited)
        if ready and meeting.due_at is None and not _anyone_busy(state, meeting):
            try:
                yield _open(state, meeting, context)
            except Refusal as refusal:
                yield call_off(state, meeting, refusal.text)


def time_has_come(meeting: Meeting) -> Event:
    meeting.due_at = None
    return _to_the_party(meeting, "meeting_due", f"It is time for Meeting {meeting.number}.")


def _new_meeting(state: State, context: Context, others: list[SeatId], topic: str) -> Meeting:
    caller = own_mage(state, context).seat
    require_heartbeat(state)
    seats = list(dict.fromkeys([caller, *others]))
    check_may_gather(state, seats)
    for other in state.meetings:
        if other.status != "open" and other.caller == caller and set(other.invited) == set(seats):
            raise Refusal(f"Your Meeting {other.number} already waits for them.", Topic.CALLING)
    number = state.next_number("meeting")
    state.meetings.append(
        Meeting(number=number, caller=caller, invited=seats, accepted=[caller], topic=topic)
    )
    return state.meetings[-1]


class CallMeeting(Move):
    invite: list[SeatId]
    hours: Annotated[float, Field(strict=True, ge=SHORTEST_HOURS, le=LONGEST_HOURS)]
    when: AwareDatetime | None = None
    topic: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting = _new_meeting(state, context, self.invite, self.topic)
        meeting.minutes = round(self.hours * 60)
        assert state.due_at is not None
        if self.when and not context.now < self.when < state.due_at:
            raise Refusal(
                f"Pick a time between now and the beat, {timed(state.due_at)}.", Topic.CALLING
            )
        meeting.due_at = self.when and self.when.astimezone(UTC)
        text = (
            f"{named(meeting.caller)} calls Meeting {meeting.number}, of {names(meeting.invited)}"
        )
        text += f", for {timed(self.when)}." if self.when else "."
        yield _to_the_party(meeting, "call_meeting", f"{text} {self.topic}".strip())


class OnCall(Move):
    meeting: Count

    def call(self, state: State, context: Context) -> tuple[Meeting, SeatId]:
        seat = own_mage(state, context).seat
        return known_meeting(state, context, self.meeting, "called"), seat


class AcceptMeeting(OnCall):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.call(state, context)
        if seat in meeting.accepted:
            raise Refusal("You have accepted already.", Topic.CALLING)
        if meeting.due_at is None and open_meeting_of(state, seat):
            raise Refusal("You are in a Meeting. Finish or leave it first.", Topic.CALLING)
        meeting.accepted.append(seat)
        yield _to_the_party(meeting, "accept_meeting", f"{named(seat)} accepts.", tell=False)


class DeclineMeeting(OnCall):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        yield from decline(state, *self.call(state, context))


def decline(state: State, meeting: Meeting, seat: SeatId) -> Iterator[Event]:
    if seat == meeting.caller or len(meeting.present) == 2:
        yield call_off(state, meeting, f"{named(seat)} will not be there.", by_choice=True)
        return
    meeting.declined.append(seat)
    meeting.accepted = [each for each in meeting.accepted if each != seat]
    text = f"{named(seat)} declines Meeting {meeting.number}. Its caller can begin without them."
    yield settling(_to_the_party(meeting, "decline_meeting", text), meeting_key(meeting, seat))


class CancelMeeting(Move):
    """The caller cancels a call. Any attendee can strike out a report, by disputing it."""

    meeting: Count

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat = own_mage(state, context).seat
        meeting = known_meeting(state, context, self.meeting, "called", "reported")
        if meeting.status == "called" and seat != meeting.caller:
            raise Refusal("Only its caller can cancel a Meeting. You can decline.", Topic.CALLING)
        verb = "cancels it" if meeting.status == "called" else "strikes out the report"
        yield call_off(state, meeting, f"{named(seat)} {verb}.", by_choice=True)


class BeginMeeting(OnCall):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.call(state, context)
        if seat != meeting.caller:
            raise Refusal("Only its caller can begin a Meeting early.", Topic.CALLING)
        if meeting.due_at:
            raise Refusal(f"It was called for {timed(meeting.due_at)}.", Topic.CALLING)
        if _anyone_busy(state, meeting):
            raise Refusal("Not everyone who accepted is free just now.", Topic.CALLING)
        yield _open(state, meeting, context)


class ReportMeeting(Move):
    """A Meeting held elsewhere. Its outcome is entered as motions, and then all confirm it."""

    attendees: list[SeatId]
    topic: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting = _new_meeting(state, context, self.attendees, self.topic)
        meeting.status = "reported"
        text = (
            f"{named(meeting.caller)} reports, as a Formal Claim, that {names(meeting.invited)} "
            f"met elsewhere. This is Meeting {meeting.number}, and counts once they all confirm it."
        )
        yield _sit(state, meeting, meeting.invited, text)
