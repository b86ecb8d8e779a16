"""What becomes of a Mage whose player leaves the table."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import floor, meetings
from apps.elemental_oblivion.rules.mages import keeps_pawns
from apps.elemental_oblivion.rules.state import OPEN, Mage, NewKeeper, State
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.dice import Dice
from apps.engine.events import Event
from apps.engine.protocol import Fate
from apps.engine.wording import named


def _leave_meetings(state: State, seat: SeatId, dice: Dice) -> Iterator[Event]:
    for meeting in [each for each in state.meetings if seat in each.present]:
        if meeting.status == "open":
            yield from floor.leave(state, meeting, seat, dice)
        elif meeting.status == "called":
            yield from meetings.decline(state, meeting, seat)
        else:
            yield meetings.call_off(state, meeting, "One of those who met has left the game.")


def follow_roster(state: State, context: Context) -> Iterator[Event]:
    """Whoever leaves the table departs the World, and gives up any office."""
    seats = context.roster.seats
    state.applicants = [
        each
        for each in state.applicants
        if {*each.group, *each.sponsors} <= seats and not any(map(state.is_active, each.group))
    ]
    gone = [mage for mage in state.active if mage.seat not in seats]
    for mage in gone:
        mage.active = False
    for seat in sorted(
        {s for each in state.meetings for s in each.present if not state.is_active(s)}
    ):
        yield from _leave_meetings(state, seat, context.dice)
    for mage in gone:
        if state.phase == "founding":
            state.mages.remove(mage)
        yield Event(kind="depart", text=f"{named(mage.seat)} departs the World.")
    for proposal in state.proposals:
        act = proposal.act
        if proposal.status in OPEN and isinstance(act, NewKeeper) and act.seat not in seats:
            proposal.status = "lapsed"
    if state.keeper not in seats:
        state.keeper = min(context.roster.gms)
        text = f"The Keeper has left, so {named(state.keeper)} keeps the records."
        yield Event(kind="keeper", text=text)


def forget(state: State, mage: Mage) -> None:
    """Their pawns leave the game, and proposals that were theirs alone are withdrawn."""
    for meeting in state.meetings:
        meeting.spendings = [each for each in meeting.spendings if each.seat != mage.seat]
    state.mages.remove(mage)
    for counter in state.hierarchy.counters:
        counter.values.pop(mage.seat, None)
    state.applicants = [
        each for each in state.applicants if mage.seat not in (*each.sponsors, *each.group)
    ]
    for proposal in (each for each in state.proposals if each.status in OPEN):
        proposal.votes.pop(mage.seat, None)
        if proposal.masters == [mage.seat] and proposal.status == "modification":
            proposal.status = "withdrawn"
        proposal.masters = [seat for seat in proposal.masters if seat != mage.seat]


def settle_seat(seat: SeatId, fate: Fate, state: State, context: Context) -> Iterator[Event]:
    mage = state.mage(seat)
    if mage and fate == "retire":
        forget(state, mage)
        yield Event(kind="retire", text=f"{named(seat)}'s pawns leave the game for good.")
    elif mage and fate == "resume" and not mage.active and keeps_pawns(state, mage):
        mage.active, mage.missed, mage.met = True, 0, True
        yield Event(kind="enter", text=f"{named(seat)} takes up the Mage's pawns: {mage.pawns}.")
