"""Where a game stands, and who owes what."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import epochs, founding
from apps.elemental_oblivion.rules.anchors import HIERARCHY, JOIN_FORM, MEETINGS, PROPOSALS, WORLD
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.meetings import is_meeting
from apps.elemental_oblivion.rules.moves import names
from apps.elemental_oblivion.rules.state import Mage, State
from apps.engine.audiences import Roster, only
from apps.engine.protocol import Deadline, Duty, Stage
from apps.engine.text import counted
from apps.engine.wording import named

WARN_OF_DEPARTURE_BEATS = 2


def stage(state: State) -> Stage:
    turn = f"{state.epoch}.{state.heartbeat}.{state.phase}"
    if state.phase == "founding":
        return Stage("Founding", "Mages are choosing their pawns.", turn, started=False)
    if state.phase == "heartbeat":
        voting = sum(proposal.status == "voting" for proposal in state.proposals)
        doing = f"{state.powers[0].title()} is Primus. {counted(voting, 'vote')} open."
        return Stage(f"Epoch {state.epoch}, heartbeat {state.heartbeat}", doing, turn)
    won = f"Won by {names(state.winners)}." if state.winners else "Nobody won it."
    doing = "Mages may veto." if state.vetoing else "Mages may propose any change."
    doing = "The next waits for its Mages." if state.phase == "waiting" else doing
    return Stage(f"After Epoch {state.epoch}", f"{won} {doing}", turn)


def deadlines(state: State) -> Iterator[Deadline]:
    for meeting in state.meetings:
        if meeting.due_at:
            label = f"Meeting {meeting.number} {'closes' if meeting.status == 'open' else 'is due'}"
            party = only(*meeting.present)
            yield Deadline(
                meeting.room, meeting.due_at, label, party, hurries=False, ends_with="beat"
            )
    if state.due_at and state.phase == "heartbeat":
        yield Deadline("beat", state.due_at, "The Heart beats")
    elif state.due_at and state.phase == "break":
        yield Deadline(
            "break", state.due_at, "Vetoes close" if state.vetoing else "Proposals close"
        )
    elif state.due_at:
        yield Deadline("choosing", state.due_at, "The site deals the pawns not chosen")


def duties(state: State, roster: Roster) -> Iterator[Duty]:
    applying = {applicant.seat for applicant in state.applicants}
    for seat in sorted(roster.seats - roster.gms - applying):
        if not state.is_active(seat):
            awaited = state.phase in ("founding", "waiting")
            text = "Return to the World." if state.mage(seat) else "Choose your pawns."
            if partners := [each.seat for each in state.applicants if seat in each.group]:
                text = f"{names(partners)} would enter together with you. {text}"
            yield Duty(
                seat,
                text,
                JOIN_FORM,
                "Become a Mage",
                private=not awaited,
                optional=not awaited,
            )
    for mage in state.active:
        yield from _meeting_duties(state, mage)
        yield from _public_duties(state, mage)
    if state.edits:
        text = f"Answer {counted(len(state.edits), 'minor edit')}."
        yield Duty(state.keeper, text, HIERARCHY, "See the edits")
    if state.phase == "founding" and len(state.active) > 1:
        text = founding.why_not_start(state) or "The pawns are even. Start when all have joined."
        yield from (Duty(seat, text, WORLD, "Open the lobby") for seat in sorted(roster.gms))


def _meeting_duties(state: State, mage: Mage) -> Iterator[Duty]:
    seat = mage.seat
    for meeting in (each for each in state.meetings if seat in each.present):
        title, room = f"Meeting {meeting.number}", (meeting.room,)
        if meeting.status == "open":
            yield Duty(seat, f"{title} is open.", "thread", "Enter the room", room, private=True)
        elif meeting.status == "reported" and seat not in meeting.done:
            text = f"Check the report of {title}."
            yield Duty(seat, text, "thread", "Read the report", room, private=True)
        elif meeting.status == "called" and seat not in meeting.accepted:
            text = f"{named(meeting.caller)} asks you to {title}."
            yield Duty(seat, text, MEETINGS, "Answer the call", private=True)
        elif seat == meeting.caller and meeting.status == "called" and meeting.declined:
            text = f"Not all will come to {title}. Begin with those who accepted, or cancel."
            yield Duty(seat, text, MEETINGS, "Decide", private=True)
    limit = state.hierarchy.number(Law.DEPARTURE)
    if limit and state.phase == "heartbeat" and not (mage.met or is_meeting(state, seat)):
        left = limit - mage.missed
        if left <= WARN_OF_DEPARTURE_BEATS:
            text = f"Meet someone, or you will depart in {counted(max(left, 1), 'beat')}."
            yield Duty(seat, text, MEETINGS, "Call a Meeting", private=True)


def _public_duties(state: State, mage: Mage) -> Iterator[Duty]:
    seat = mage.seat
    if mage in epochs.must_choose(state):
        yield Duty(seat, "Choose your pawns afresh.", JOIN_FORM, "Choose pawns")
    if votes := sum(p.status == "voting" and seat not in p.votes for p in state.proposals):
        yield Duty(seat, f"Vote on {counted(votes, 'proposal')}.", PROPOSALS, "Vote")
    if state.phase == "break" and not state.vetoing:
        yield Duty(
            seat,
            "Propose any change that you like.",
            HIERARCHY,
            "Propose",
            private=True,
            optional=True,
        )
    if any(proposal.status == "vetoing" for proposal in state.proposals):
        yield Duty(
            seat, "Veto any proposal that you dislike.", PROPOSALS, "Read them", private=True
        )
    for proposal in state.proposals:
        request = proposal.request
        if request and seat in proposal.masters and seat not in request.agreed:
            text = (
                f"{names(request.agreed)} would {request.what} proposal {proposal.number}. Agree?"
            )
            yield Duty(seat, text, PROPOSALS, "See the request")
    for applicant in state.applicants:
        if seat in applicant.sponsors and seat not in applicant.vouched:
            yield Duty(seat, f"{named(applicant.seat)} asks you to sponsor them.", WORLD, "Answer")
