"""What the pages show beyond the view: diffs, offers, the chart and the past."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from django.http import Http404
from django.utils.safestring import SafeString

from apps.elemental_oblivion.page_types import OblivionPage
from apps.elemental_oblivion.rules import acts, limits, proposals, world
from apps.elemental_oblivion.rules.anchors import HIERARCHY
from apps.elemental_oblivion.rules.changes import Change, OnRule
from apps.elemental_oblivion.rules.comparison import Comparison
from apps.elemental_oblivion.rules.enactment import why_void
from apps.elemental_oblivion.rules.forecast import fates
from apps.elemental_oblivion.rules.hierarchy import BOTTOM, Hierarchy
from apps.elemental_oblivion.rules.state import OPEN, Act, Proposal, Remedy, Request
from apps.elemental_oblivion.rules.view import ProposalView, RuleView, hierarchy_view
from apps.engine.audiences import VISITOR
from apps.engine.events import Refusal
from apps.engine.text import sentence
from apps.kit import Chart, journal, line_chart, word_diff

OFFERS = {
    "renumber": "Change numbers",
    "reword": "Reword",
    "shift": "Move",
    "split": "Split",
    "merge": "Merge",
    "repeal": "Repeal",
}
QUARTERS = ("Top Quarter", "Second Quarter", "Third Quarter", "Bottom Quarter")


@dataclass(frozen=True)
class Reading:
    """An Act as it would work out against the Hierarchy of today."""

    gist: str
    text: str = ""
    diff: SafeString | None = None
    standings: tuple[str, str] = ("", "")  # apart from the diff, which would match their words
    fault: str = ""


def read_act(table: OblivionPage, act: Act, gist: str) -> Reading:
    state = table.state
    if isinstance(act, Remedy) and act.before:
        lines = journal.read(table.game.entries.filter(number=act.before), VISITOR, count=1)
        entry = table.worded(lines[0][1][0].text) if lines else "not a public move"
        return Reading(gist, f"{act.text}\n\nEntry {act.before}: {entry}")
    if not isinstance(act, Change):
        return Reading(gist, acts.text_of(act))
    try:
        after, gist = act.applied(state.hierarchy, free=state.phase == "break")
    except Refusal as refusal:
        return Reading(gist, acts.text_of(act), fault=refusal.text)
    if act.kind == "shift":
        return Reading(gist, after.at(after.cell_of(act.touches[0])).text)
    compared = Comparison(state.hierarchy, after)
    return Reading(gist, diff=word_diff(*compared.texts), standings=compared.standings)


@dataclass(frozen=True)
class ProposalRow:
    proposal: ProposalView
    reading: Reading
    totals: dict[str, int]
    request: Request | None
    requested: Reading | None
    may_modify: bool
    may_extend: bool
    amend_link: str
    my_vote: str
    vetoes_borne: int
    fate: Proposal | None  # as it would be settled, if nobody did anything more

    @property
    def anchor(self) -> str:
        return f"proposal-{self.proposal.number}"


def _amend_page(table: OblivionPage, act: Act) -> str:
    """The form of the same kind for the same rule, or the Hierarchy if that rule has gone."""
    if not isinstance(act, OnRule):
        return table.url("elemental_oblivion:act", act.kind)
    if all(rule.id != act.rule for rule in table.view.hierarchy.values()):
        return table.url(HIERARCHY)
    return table.url("elemental_oblivion:change", act.rule, act.kind)


def settled_reading(proposal: Proposal) -> Reading:
    if proposal.texts and any(proposal.texts):
        return Reading(proposal.gist, diff=word_diff(*proposal.texts), standings=proposal.standings)
    return Reading(proposal.gist, proposal.record or acts.text_of(proposal.act))


def proposal_rows(table: OblivionPage) -> list[ProposalRow]:
    waiting = any(each.status in OPEN for each in table.state.proposals)
    foreseen = fates(table.state, table.viewer) if waiting else {}
    return [_proposal_row(table, each, foreseen.get(each.number)) for each in table.state.proposals]


def _proposal_row(table: OblivionPage, proposal: Proposal, fate: Proposal | None) -> ProposalRow:
    seat, seen, request = table.viewer.seat, table.view.proposals[proposal.number], proposal.request
    reading, is_open = settled_reading(proposal), proposal.status in OPEN
    if is_open:
        reading = read_act(table, proposal.act, proposal.gist)
        reading = replace(reading, fault=why_void(table.state, proposal))
    return ProposalRow(
        fate=fate if is_open else None,
        proposal=seen,
        reading=reading,
        totals={side: sum(pawns.values()) for side, pawns in seen.votes.items()},
        request=request,
        requested=read_act(table, request.act, request.gist) if request and request.act else None,
        may_modify=table.may_play and not proposals.why_not_modify(table.state, proposal, seat),
        may_extend=proposals.may_extend(table.state, proposal),
        amend_link=f"{_amend_page(table, proposal.act)}?amend={proposal.number}",
        my_vote=proposal.votes.get(seat or "", ""),
        vetoes_borne=proposals.vetoes_borne(table.state),
    )


@dataclass(frozen=True)
class Band:
    title: str
    first: int
    last: int
    rules: list[tuple[RuleView, dict[str, str]]]  # each with the changes on offer


def bands(rules: Hierarchy, *, free: bool) -> list[Band]:
    size, seen = rules.quarter_size, hierarchy_view(rules).values()
    return [
        Band(
            title=title,
            first=(quarter - 1) * size + 1,
            last=max(quarter * size, len(seen)) if quarter == BOTTOM else quarter * size,
            rules=[
                (rule, {kind: OFFERS[kind] for kind in limits.offers(rules, rule.cell, free=free)})
                for rule in seen
                if rule.quarter == quarter
            ],
        )
        for quarter, title in enumerate(QUARTERS, start=1)
    ]


def past_beats(table: OblivionPage) -> dict[int, datetime]:
    """The journal entries after which the Hierarchy may have stood differently."""
    entries = table.game.entries.filter(void=False, move__in=("start", "beat", "break"))
    return dict(entries.order_by("-number").values_list("number", "at"))


def past_epochs(table: OblivionPage) -> dict[int, str]:
    """How each Epoch ended, by the journal entry of its last beat. The newest is first."""
    beats = table.game.entries.filter(void=False, move="beat", events__icontains='"epoch_ends"')
    return {
        number: event["text"]
        for number, events in beats.order_by("-number").values_list("number", "events")
        for event in events
        if event["kind"] == "epoch_ends"
    }


def hierarchy_after(table: OblivionPage, entry: int) -> Hierarchy:
    if entry not in past_beats(table):
        raise Http404
    state = table.state_after(entry)
    return state.hierarchy


def _heartbeats(table: OblivionPage, count: int) -> list[str]:
    last = table.view.heartbeat + (table.view.phase != "heartbeat")
    return [str(step) for step in range(last - count + 1, last + 1)]


def mana_chart(table: OblivionPage) -> Chart | None:
    view = table.view
    return line_chart(
        title="Mana at the start of each heartbeat",
        step_name="Heartbeat",
        steps=_heartbeats(table, len(view.mana_by_beat)),
        series={
            table.name_of(seat): [scores.get(seat) for scores in view.mana_by_beat]
            for seat in view.mages
        },
        goal=view.winning_mana,
    )


def counter_charts(table: OblivionPage) -> Iterator[Chart]:
    board, past = world.board(table.state), table.state.counters_by_beat
    for counter in board.counters:
        series = {
            sentence(table.worded(each.name)): [at.get(counter.id, {}).get(each.id) for at in past]
            for each in board.holders(counter)
        }
        title, steps = (
            f"{sentence(counter.name)} at the start of each heartbeat",
            _heartbeats(table, len(past)),
        )
        if chart := line_chart(title=title, step_name="Heartbeat", steps=steps, series=series):
            yield chart
