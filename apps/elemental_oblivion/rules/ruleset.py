"""Elemental Oblivion, as the site sees it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import Any

from apps.elemental_oblivion.rules import (
    agenda,
    checks,
    counter_moves,
    epochs,
    floor,
    founding,
    keeper,
    leavers,
    mages,
    meetings,
    minutes,
    proposals,
    spending,
    world,
)
from apps.elemental_oblivion.rules.anchors import PROPOSALS, Topic
from apps.elemental_oblivion.rules.beat import FEWEST_MAGES
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.hierarchy import Hierarchy, Mechanism
from apps.elemental_oblivion.rules.hints import hints
from apps.elemental_oblivion.rules.pending import pending
from apps.elemental_oblivion.rules.sheets import sheets
from apps.elemental_oblivion.rules.state import HouseRules, State
from apps.elemental_oblivion.rules.view import View, build_view
from apps.engine.audiences import Audience, Roster, SeatId, Viewer, only
from apps.engine.calendars import HOURS_IN_A_WEEK
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Move, by_name
from apps.engine.pending import Pending
from apps.engine.protocol import (
    Deadline,
    Discussion,
    Duty,
    Fate,
    Outcome,
    Ruleset,
    Stage,
    Step,
    copied,
    on_a_copy,
)
from apps.engine.sheets import Sheet
from apps.engine.text import sentence

MOVES: list[type[Move]] = [
    *(mages.Join, mages.StandDown, mages.Sponsor, founding.DealPawns, founding.Start),
    *(meetings.CallMeeting, meetings.AcceptMeeting, meetings.DeclineMeeting),
    *(meetings.CancelMeeting, meetings.BeginMeeting, meetings.ReportMeeting),
    *(floor.Motion, floor.WithdrawMotion, floor.Back, floor.Oppose, floor.Abstain),
    *(floor.OfferAgreement, floor.Sign, floor.Done, floor.LeaveMeeting),
    *(spending.Prophesy, spending.SwayProphecy),
    *(proposals.AmendProposal, proposals.WithdrawProposal, proposals.ExtendProposal),
    *(proposals.Consent, proposals.Vote, proposals.Propose, proposals.Veto),
    *(keeper.Fulfil, keeper.AskQuestion, keeper.OfferEdit, keeper.AnswerEdit),
    *(keeper.FormalClaim, keeper.Correct),
    *(counter_moves.SetCounter, counter_moves.SetCounters, counter_moves.TakeAction),
]


def _heart(state: State) -> Mechanism:
    heart = state.hierarchy.mechanism(Law.HEART)
    assert heart is not None
    return heart


class ElementalOblivion(Ruleset[State]):
    state_type = State
    house_rules_type, house_rules_wait = HouseRules, True
    moves = by_name(MOVES)

    def opening(self, *, house_rules: HouseRules, now: datetime) -> State:
        rules = Hierarchy.founding(days=list(house_rules.beat_days), at=house_rules.beat_time)
        state = State(hierarchy=rules, strengths={}, pawns_each=rules.number(Law.PAWNS))
        world.reset(state)
        return state

    def afterwards(self, state: State, context: Context) -> Iterator[Event]:
        keeper.drop_stale_edits(state)
        yield from meetings.open_those_ready(state, context)
        yield from epochs.begin_if_ready(state, context)
        if state.hierarchy.counters:
            world.board(state).settle()
        for mage in (each for each in state.mages if each.undealt):
            world.deal_mana(state, mage)

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, leavers.follow_roster, self.afterwards)

    def deadlines(self, state: State) -> list[Deadline]:
        return list(agenda.deadlines(state))

    def meet_deadline(self, state: State, name: str, context: Context) -> Outcome[State]:
        def step(state: State, context: Context) -> Iterator[Event]:
            meeting = next((each for each in state.meetings if each.room == name), None)
            if meeting is None:
                yield from epochs.meet_deadline(state, context)
            elif meeting.status == "open":
                yield from minutes.close(state, meeting, context.dice)
            else:
                yield meetings.time_has_come(meeting)

        return on_a_copy(state, context, step, self.afterwards)

    def postpone(self, state: State, name: str, *, until: datetime) -> State:
        state = copied(state)
        next((each for each in state.meetings if each.room == name), state).due_at = until
        return state

    def rewind(self, *, past: State, present: State) -> State:
        state = past.model_copy(deep=True, update={"last": present.last})
        state.hierarchy.last_id = present.hierarchy.last_id
        # A call that had yet to open may have a room by now, and a room has but one audience.
        state.meetings = [meeting for meeting in state.meetings if meeting.status != "called"]
        for meeting in state.meetings:
            if all(meeting.number != each.number for each in present.meetings):
                # It reopens with nothing decided, or what was backed out would simply recur.
                meeting.sides, meeting.agreements, meeting.spendings = {}, [], []
                meeting.reopen_for_comment()
        return state

    def restart_clock(self, state: State, context: Context) -> State:
        state = copied(state)
        epochs.set_clock(state, context, at_least=epochs.FIRST_HEARTBEAT)
        for mage in state.mages:
            mage.undealt = False
        for meeting in state.meetings:
            if meeting.status == "open":
                meeting.due_at = context.now + timedelta(minutes=meeting.minutes)
        return state

    def topics(self, state: State) -> Iterator[Discussion]:
        for each in state.proposals:
            about = f"{sentence(each.gist)}."
            yield Discussion(
                f"proposal-{each.number}", f"Proposal {each.number}", about, PROPOSALS, each.masters
            )

    def pending(self, state: State) -> Iterable[Pending]:
        return pending(state)

    def faults(self, state: State) -> Iterable[str]:
        return checks.faults(state)

    def audit(self, before: State, after: State, step: Step) -> Iterable[str]:
        return checks.audit(before, after, step)

    def hints(self, state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
        return hints(state, seat, pick)

    def may_correct(self, state: State, viewer: Viewer) -> bool:
        return keeper.may_correct(state, viewer)

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def stage(self, state: State) -> Stage:
        return agenda.stage(state)

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        return list(agenda.duties(state, roster))

    def characters(self, state: State) -> dict[SeatId, str]:
        return {mage.seat: "" for mage in state.mages}

    def listeners(self, state: State, speaker: Viewer, thread: str) -> Audience:
        for meeting in state.meetings:
            if meeting.room == thread and speaker.seat in meeting.present:
                return only(*meeting.present)
        raise Refusal("This Meeting is over, or you have left it.", Topic.CALLING)

    def roles(self, state: State) -> dict[str, frozenset[SeatId]]:
        return {founding.KEEPER: frozenset({state.keeper})}

    def house_rules(self, state: State) -> HouseRules:
        return HouseRules.model_validate(
            {"beat_days": _heart(state).days, "beat_time": _heart(state).at}
        )

    def change_house_rules(self, state: State, house_rules: HouseRules) -> State:
        """The beat that is already due keeps its time."""
        _heart(state).days, _heart(state).at = list(house_rules.beat_days), house_rules.beat_time
        if state.phase != "founding":
            rule = state.hierarchy.at(state.hierarchy.cell_of_law(Law.HEART) or 0)
            when = f"heartbeat {state.heartbeat} of Epoch {state.epoch}"
            rule.history.append(f"A GM's change of the house rules, in {when}: {rule.text}")
        return state

    def sheets(self, state: State, context: Context) -> list[Sheet]:
        return list(sheets(state, context))

    def take_up(self, state: State) -> State:
        return state.model_copy(update={"phase": "heartbeat", "heartbeat": 1})

    def why_not_begin(self, state: State) -> str:
        return "" if len(state.active) >= FEWEST_MAGES else "It takes two Mages to begin."

    def settle_seat(
        self, state: State, seat: SeatId, fate: Fate, context: Context
    ) -> Outcome[State]:
        return on_a_copy(state, context, partial(leavers.settle_seat, seat, fate), self.afterwards)

    def turn_hours(self, state: State) -> int:
        return HOURS_IN_A_WEEK // max(len(_heart(state).days), 1)

    def pace(self, state: State) -> str:
        return _heart(state).wording.rstrip(".")
