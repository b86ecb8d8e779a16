"""What one person may know of a game. Everything is public but Meetings that are not yet over."""

from datetime import datetime

from pydantic import BaseModel

from apps.elemental_oblivion.rules import acts, contests, floor, prophecies, world
from apps.elemental_oblivion.rules.charter import WORDINGS, Law
from apps.elemental_oblivion.rules.elements import ELEMENTS, POWERS, Element, Power, Totals
from apps.elemental_oblivion.rules.enactment import tally
from apps.elemental_oblivion.rules.hierarchy import Hierarchy
from apps.elemental_oblivion.rules.state import (
    Agreement,
    Applicant,
    Meeting,
    Phase,
    Proposal,
    Spending,
    State,
    Status,
    Transfer,
)
from apps.engine.audiences import SeatId, Viewer, only
from apps.engine.counters.terms import Value
from apps.engine.events import Refusal


class CounterView(BaseModel):
    name: str
    per: str
    values: dict[str, Value]  # by seat, or under "" for the World


class RuleView(BaseModel):
    id: int
    cell: int
    quarter: int
    founding_cell: int | None
    text: str
    enforced: bool
    applied_as: str  # what the engine does, where the text has come to say something else
    numbers: list[int]
    counters: list[CounterView]
    sentences: list[str]  # its counters and clauses
    history: list[str]


class MageView(BaseModel):
    seat: SeatId
    status: str
    pawns: str
    mana: int
    heartbeat_mana: int
    missed: int


class ProposalView(BaseModel):
    number: int
    kind: str
    gist: str
    text: str
    status: Status
    power: Power | None
    element: Element | None  # that the vote would now be counted in
    masters: list[SeatId]
    delay: int
    votes: dict[str, dict[SeatId, int]]  # by side, with each voter's pawns
    verdict: str


class ProphecyView(BaseModel):
    number: int
    prophet: SeatId
    text: str
    strength: int
    fulfilled: bool
    beats_to_count: int


class CampView(BaseModel):
    motion: int
    mover: SeatId | None
    gist: str
    text: str
    backers: list[SeatId]
    weight: int
    passes: bool
    fault: str  # why it would be void at the close


class ContestView(BaseModel):
    key: str
    title: str
    power: Power
    element: Element | None  # None where the most mana rules
    camps: list[CampView]
    abstainers: list[SeatId]
    bound: bool


class MeetingView(BaseModel):
    number: int
    status: str
    room: str
    caller: SeatId
    topic: str
    minutes: int
    due_at: datetime | None
    present: list[SeatId]
    accepted: list[SeatId]
    pawns: dict[SeatId, str]
    done: list[SeatId]
    version: int
    contests: list[ContestView]
    agreements: list[Agreement]
    spendings: list[Spending]
    my_mana: int


class View(BaseModel):
    phase: Phase
    epoch: int
    heartbeat: int
    vetoing: bool
    keeper: SeatId
    winners: list[SeatId]
    winning_mana: int | None
    strengths: Totals
    powers: dict[Power, Element]
    queued: list[Transfer]
    totals: Totals
    mages: dict[SeatId, MageView]
    applicants: list[Applicant]
    mana_by_beat: list[dict[SeatId, int]]
    counters: dict[str, dict[str, Value]]  # by name, then by seat or under "world"
    rule_count: int
    hierarchy: dict[int, RuleView]
    proposals: dict[int, ProposalView]
    prophecies: dict[int, ProphecyView]
    meetings: dict[int, MeetingView]


def build_view(state: State, viewer: Viewer) -> View:
    seat = viewer.seat or ""
    return View(
        phase=state.phase,
        epoch=state.epoch,
        heartbeat=state.heartbeat,
        vetoing=state.vetoing,
        keeper=state.keeper,
        winners=state.winners,
        winning_mana=state.hierarchy.number(Law.WINNING_MANA),
        strengths={element: state.strengths[element] for element in ELEMENTS},
        powers=dict(zip(POWERS, state.powers, strict=True)),
        queued=state.queued,
        totals=world.totals(state),
        mages={
            mage.seat: MageView(
                seat=mage.seat,
                status="active" if mage.active else "departed",
                pawns=mage.pawns,
                mana=world.mana(state, mage.seat, mage.pawns) if mage.active else 0,
                heartbeat_mana=mage.heartbeat_mana,
                missed=mage.missed,
            )
            for mage in state.mages
        },
        applicants=state.applicants,
        mana_by_beat=state.mana_by_beat,
        counters=world.board(state).seen(viewer),
        rule_count=len(state.hierarchy.rules),
        hierarchy=hierarchy_view(state.hierarchy),
        proposals={each.number: proposal_view(state, each) for each in state.proposals},
        prophecies={
            each.number: ProphecyView(
                number=each.number,
                prophet=each.prophet,
                text=each.text,
                strength=each.strength,
                fulfilled=each.counts_from is not None,
                beats_to_count=max((each.counts_from or 0) - state.beats, 0),
            )
            for each in state.prophecies
        },
        meetings={
            m.number: _meeting(state, m, seat)
            for m in state.meetings
            if only(*m.present).admits(viewer)
        },
    )


def hierarchy_view(rules: Hierarchy) -> dict[int, RuleView]:
    return {
        cell: RuleView(
            id=rule.id,
            cell=cell,
            quarter=rules.quarter(cell),
            founding_cell=rule.id if rule.id in WORDINGS else None,
            text=rule.text,
            enforced=rule.enforced,
            applied_as=rule.applied_as,
            numbers=rule.numbers,
            counters=[CounterView(name=c.name, per=c.per, values=c.values) for c in rule.counters],
            sentences=rule.sentences,
            history=rule.history,
        )
        for cell, rule in enumerate(rules.rules, start=1)
    }


def proposal_view(state: State, proposal: Proposal) -> ProposalView:
    element = world.holder_at_the_beat(state, proposal.power) if proposal.power else None
    return ProposalView(
        number=proposal.number,
        kind=proposal.act.kind,
        gist=proposal.gist,
        text=acts.text_of(proposal.act),
        status=proposal.status,
        power=proposal.power,
        element=element,
        masters=proposal.masters,
        delay=proposal.delay,
        votes=tally(state, proposal, element or ELEMENTS[0]),
        verdict=proposal.verdict,
    )


def _meeting(state: State, meeting: Meeting, seat: SeatId) -> MeetingView:
    keys = dict.fromkeys(motion.contest for motion in meeting.motions)
    passing = {motion.number for motion, _ in contests.passing(state, meeting)}
    return MeetingView(
        number=meeting.number,
        status=meeting.status,
        room=meeting.room,
        caller=meeting.caller,
        topic=meeting.topic,
        minutes=meeting.minutes,
        due_at=meeting.due_at,
        present=meeting.present,
        accepted=meeting.accepted,
        pawns={each: meeting.pawns[each] for each in meeting.attendees},
        done=meeting.done,
        version=meeting.version,
        contests=[_contest(state, meeting, key, seat, passing) for key in keys],
        agreements=meeting.agreements,
        spendings=meeting.spendings,
        my_mana=prophecies.unspent(state, seat),
    )


def _contest(
    state: State, meeting: Meeting, key: str, seat: SeatId, passing: set[int]
) -> ContestView:
    motions, power, camps = {m.number: m for m in meeting.motions}, acts.power_of(key), []
    for camp in contests.camps(state, meeting, key):
        motion, fault = motions.get(camp.motion), ""
        try:
            if motion and camp.motion in passing:
                acts.check(state, motion.act, meeting)
        except Refusal as refusal:
            fault = refusal.text
        camps.append(
            CampView(
                motion=camp.motion,
                mover=motion.mover if motion else None,
                gist=motion.gist if motion else "no action",
                text=acts.text_of(motion.act) if motion else "",
                backers=camp.backers,
                weight=camp.weight,
                passes=camp.motion in passing,
                fault=fault,
            )
        )
    return ContestView(
        key=key,
        title=acts.TITLES.get(key, "A ruling"),
        power=power,
        element=None if contests.ruled_by_mana(state, meeting, key) else world.holder(state, power),
        camps=camps,
        abstainers=[s for s in meeting.attendees if contests.side_of(meeting, key, s).abstains],
        bound=floor.bound_to(meeting, key, seat) is not None,
    )
