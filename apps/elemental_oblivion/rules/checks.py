"""What a sound state is, and what no step may make, lose or belie."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import limits, world
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.elements import ELEMENTS, count
from apps.elemental_oblivion.rules.forecast import depends_on_dice, fates
from apps.elemental_oblivion.rules.state import OPEN, State
from apps.engine.audiences import VISITOR
from apps.engine.events import Refusal
from apps.engine.protocol import Step


def faults(state: State) -> Iterator[str]:
    rules, mages = state.hierarchy, {mage.seat for mage in state.mages}
    try:
        limits.check_playable(rules)
        world.check_strengths(state, state.strengths, Topic.VOID)
        coming = world.after_transfers(state.strengths, state.queued)
        world.check_strengths(state, coming, Topic.VOID)
    except Refusal as refusal:
        yield refusal.text
    ids, laws = {r.id for r in rules.rules}, [m.law for r in rules.rules for m in r.mechanisms]
    if len(ids) < len(rules.rules) or len(set(laws)) < len(laws):
        yield "Two rules share an id or a mechanism."
    yield from world.board(state).faults()
    if any(edit.rule not in ids for edit in state.edits):
        yield "A minor edit waits for a rule that is gone."
    if len(mages) < len(state.mages) or sorted(state.powers) != sorted(ELEMENTS):
        yield "A Mage or an element appears twice."
    if any(state.is_active(e.seat) or not {*e.sponsors} <= mages for e in state.applicants):
        yield "An applicant is a Mage already, or has a sponsor who is none."
    for proposal in (each for each in state.proposals if each.status in OPEN):
        if (proposal.power is None) != (state.phase == "break"):
            yield f"Proposal {proposal.number} is open outside its part of the game."
    sitting = [s for each in state.meetings if each.status == "open" for s in each.present]
    if len(set(sitting)) < len(sitting):
        yield "A Mage is in two Meetings at once."
    for meeting in state.meetings:
        motions = {0, *(each.number for each in meeting.motions)}
        backed = {side.motion for sides in meeting.sides.values() for side in sides.values()}
        if state.phase != "heartbeat" or not all(map(state.is_active, meeting.present)):
            yield f"Meeting {meeting.number} has a party that cannot meet."
        if not backed.union(*(each.motions for each in meeting.agreements)) <= motions:
            yield f"In Meeting {meeting.number}, someone backs a motion that is gone."


def audit(before: State, after: State, step: Step) -> Iterator[str]:
    kinds = {event.kind for event in step.events}
    remedied = any(
        each.act.kind == "remedy" and each.status == "voting" for each in before.proposals
    )
    if not ("epoch_begins" in kinds or "correct" in kinds or (remedied and "beat" in kinds)):
        if sum(before.strengths.values()) != sum(after.strengths.values()):
            yield "Strength was made or lost."
        pawns = [count(*(mage.pawns for mage in each.mages)) for each in (before, after)]
        if pawns[0] != pawns[1] and not kinds & {"join", "enter", "deal", "stand_down", "retire"}:
            yield "Pawns were made or lost."
    if kinds & {"beat", "break_ends"} and not (before.meetings or depends_on_dice(before)):
        settled = {each.number: each.status for each in after.proposals}
        for number, fate in fates(before, VISITOR).items():
            if settled.get(number, fate.status) != fate.status:
                yield f"Proposal {number} was forecast as {fate.status}."
