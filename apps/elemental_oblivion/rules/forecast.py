"""What the next beat, or the end of the break, would do: the real step, run on a copy."""

from apps.elemental_oblivion.rules.beat import steps
from apps.elemental_oblivion.rules.epochs import count_vetoes, open_to_veto
from apps.elemental_oblivion.rules.state import OPEN, Proposal, State
from apps.engine.audiences import Viewer, only
from apps.engine.events import Event
from apps.engine.protocol import copied


def forecast(state: State, viewer: Viewer) -> tuple[State, list[Event]]:
    """The next beat as one person can foresee it: without the Meetings that they are not in."""
    known = [meeting for meeting in state.meetings if only(*meeting.present).admits(viewer)]
    after = copied(state.model_copy(update={"meetings": known}))
    return after, [event for event in steps(after) if event.audience.everyone]


def fates(state: State, viewer: Viewer) -> dict[int, Proposal]:
    """Each open proposal as it would be settled if nobody did anything more."""
    if state.phase == "heartbeat":
        after = forecast(state, viewer)[0]
    else:
        after = copied(state)
        open_to_veto(after)
        count_vetoes(after)
    return {each.number: each for each in after.proposals if each.status not in OPEN}
