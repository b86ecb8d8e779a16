"""The calls, applications, proposals and edits that people are counting on."""

from collections.abc import Iterator
from functools import partial

from apps.elemental_oblivion.rules.anchors import HIERARCHY, JOIN_FORM, MEETINGS, PROPOSALS
from apps.elemental_oblivion.rules.enactment import why_void
from apps.elemental_oblivion.rules.keeper import edit_key
from apps.elemental_oblivion.rules.moves import applicant_key, meeting_key, names, proposal_key
from apps.elemental_oblivion.rules.state import OPEN, Proposal, State
from apps.engine.audiences import only
from apps.engine.pending import Pending


def _would_be_void(state: State, proposal: Proposal) -> str:
    why = why_void(state, proposal)
    return why and f"As things stand, proposal {proposal.number} would be void. {why}"


def pending(state: State) -> Iterator[Pending]:
    for meeting in state.meetings:
        fate = "has begun without you, or is off" if meeting.status == "called" else "is off"
        for seat in meeting.present:
            gone = f"Meeting {meeting.number} {fate}."
            yield Pending(meeting_key(meeting, seat), only(seat), gone, page=MEETINGS)
    for applicant in state.applicants:
        lost = names(seat for seat in applicant.sponsors if not state.is_active(seat))
        yield Pending(
            applicant_key(applicant.seat),
            only(applicant.seat),
            "Your request to enter the World no longer stands. You can ask again.",
            lost and f"{lost} has left the World, and cannot sponsor you. Ask again.",
            JOIN_FORM,
        )
    for proposal in (each for each in state.proposals if each.status in OPEN):
        yield Pending(
            proposal_key(proposal),
            only(*proposal.masters),
            f"Proposal {proposal.number} has lapsed, or is no longer open.",
            partial(_would_be_void, state, proposal),
            PROPOSALS,
        )
    for edit in state.edits:
        gone = "Your minor edit is dropped, since its rule has changed."
        yield Pending(edit_key(edit), only(edit.seat), gone, page=HIERARCHY)
