"""The Hierarchy and the open proposals, as sheets. No Quarter's limits bind them."""

from collections.abc import Iterator
from datetime import time
from typing import get_args

from apps.elemental_oblivion.rules import acts, limits, proposals
from apps.elemental_oblivion.rules.changes import Change
from apps.elemental_oblivion.rules.charter import LIVE_NUMBERS, WORDINGS, Law
from apps.elemental_oblivion.rules.counter_sheets import counter_blanks, save_counters
from apps.elemental_oblivion.rules.hierarchy import FIGURE, Hierarchy, Mechanism, Rule
from apps.elemental_oblivion.rules.state import OPEN, Proposal, State
from apps.elemental_oblivion.rules.terms import LONGEST_RULE, Kind
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.audiences import SeatId
from apps.engine.calendars import WEEK
from apps.engine.context import Context
from apps.engine.counters.rows import clause_columns, clauses_in, counter_columns, counter_table
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.engine.sheets import (
    Blank,
    Sheet,
    Values,
    choice,
    choices,
    copy_into,
    distinct,
    prose,
    rows,
    titled,
    whole,
)

Names = dict[SeatId, str]
SHOWN_OF_A_LAW = 50
LAWS = {
    str(int(law)): f"Founding rule {int(law)}: {WORDINGS[law].partition('{')[0][:SHOWN_OF_A_LAW]}…"
    for law in Law
}
STATUSES = {"modification": "Open to modification", "voting": "Being voted on"}
NOT_VOTED_ON = ("transfer", "trade")


def sheets(state: State, names: Names, context: Context) -> Iterator[Sheet]:
    yield from (_proposal(state, each, names) for each in state.proposals if each.status in OPEN)
    if state.phase == "heartbeat":
        yield _new_proposal(state, names, context)
    rules = state.hierarchy
    yield from (_rule(state, rule, cell, names) for cell, rule in enumerate(rules.rules, start=1))
    yield _rule(state, Rule(id=0, parts=[""]), len(rules.rules) + 1, names)


def _take_law(rules: Hierarchy, law: Law) -> Mechanism:
    """From whichever rule has it or, if it was switched off, as it was at the founding."""
    mechanism = rules.mechanism(law)
    for rule in rules.rules:
        if mechanism in rule.mechanisms:
            text = rule.text
            rule.mechanisms = [each for each in rule.mechanisms if each is not mechanism]
            rule.set_text(text)
    return mechanism or Mechanism.founding(law)


def _refuse_a_figure_changed_in_words(rule: Rule, *, was: str, tied: set[tuple[Law, int]]) -> None:
    """The Mages would read one number, and the site would go on enforcing another."""
    typed = [each for each in FIGURE.findall(rule.text) if each not in FIGURE.findall(was)]
    strange = [each for each in typed if int(each.replace(",", "")) not in rule.numbers]
    for mechanism in rule.mechanisms if strange else ():
        for place, live in enumerate(LIVE_NUMBERS.get(mechanism.law, ())):
            if (mechanism.law, place) in tied - rule.tied:
                raise Refusal(
                    f"The text now says {strange[0]}, but “{live.label}” is still "
                    f"{mechanism.numbers[place]}. Change that too, or keep its figure in the text."
                )


def _rule(state: State, rule: Rule, cell: int, names: Names) -> Sheet:
    rules, new, shown = state.hierarchy, not rule.id, rule.text
    heart = next((each for each in rule.mechanisms if each.law == Law.HEART), None)
    live = [number for each in rule.mechanisms for number in each.numbers]

    def save(values: Values) -> None:
        before = [each.model_copy(deep=True) for each in rule.mechanisms]
        if live:
            figures = [values[f"number_{place}"] for place in range(len(live))]
            rule.set_numbers([*figures, *rule.numbers[len(live) :]])
        if heart and not values["days"]:
            raise Refusal("The Heart has to beat on some day.")
        if heart:
            heart.days, heart.at = values["days"], time.fromisoformat(values["time"])
        laws = list(dict.fromkeys(Law(int(row["law"])) for row in values["laws"]))
        if values["text"] != shown or laws != [each.law for each in before]:
            tied, rule.mechanisms = rule.tied, [_take_law(rules, law) for law in laws]
            rule.set_text(values["text"], formerly=before)
            _refuse_a_figure_changed_in_words(rule, was=shown, tied=tied)
        save_counters(rule, values)
        rule.id = rule.id or rules.new_rule("").id
        rules.rules = [each for each in rules.rules if each is not rule]
        rules.rules.insert(values["cell"] - 1, rule)
        distinct((each.name for each in rules.counters), "the counters")
        limits.check_playable(rules)

    def remove() -> None:
        rules.rules.remove(rule)
        limits.check_playable(rules)

    labels = rule.number_labels
    blanks = [
        prose("text", "Text", shown, LONGEST_RULE),
        whole("cell", "Cell", cell, least=1, most=len(rules.rules) + new, follows=True),
        *(whole(f"number_{place}", labels[place], n) for place, n in enumerate(live)),
        *(_beat(heart) if heart else ()),
        rows(
            "laws",
            "The site enforces it as",
            ([str(int(each.law))] for each in rule.mechanisms),
            choice("law", "Mechanism", "", LAWS),
            hint="With none, the Mages judge it. Naming one takes it from the rule that has it.",
        ),
        *counter_blanks(rule, names),
    ]
    title = "a rule" if new else f"rule {cell}"
    key = f"rule-{rule.id or 'new'}"
    return Sheet(
        key, "The Hierarchy", title, blanks, save, None if new else remove, new, gist=shown
    )


def _beat(heart: Mechanism) -> list[Blank]:
    return [
        choices("days", "The Heart beats on", heart.days, titled(WEEK)),
        Blank("time", "At", f"{heart.at:%H:%M}", "time"),
    ]


def _progress(proposal: Proposal | None, names: Names) -> list[Blank]:
    votes = proposal.votes if proposal else {}
    statuses = STATUSES if proposal is None or proposal.power else titled([proposal.status])
    return [
        choice("status", "Status", proposal.status if proposal else "modification", statuses),
        choices("masters", "Masters", proposal.masters if proposal else (), names),
        *(
            choices(side, f"Votes {side}", [seat for seat in votes if votes[seat] == side], names)
            for side in ("for", "against")
        ),
        whole(
            "delay", "Heartbeats by which its vote is put off", proposal.delay if proposal else 0
        ),
        whole("extensions", "Extensions used", proposal.extensions if proposal else 0),
    ]


def _note_progress(proposal: Proposal, values: Values) -> None:
    if {*values["for"]} & {*values["against"]}:
        raise Refusal("A Mage votes one way or the other.")
    if values["status"] == "modification" and (values["for"] or values["against"]):
        raise Refusal("It has votes, so its status should be that it is being voted on.")
    if not (values["masters"] or proposal.masters):
        raise Refusal("Choose its Masters: those who proposed it.")
    copy_into(proposal, values)
    if {*values["masters"]} != {*proposal.masters}:
        proposal.masters, proposal.request = values["masters"], None
    proposal.votes = {seat: side for side in ("for", "against") for seat in values[side]}


def _proposal(state: State, proposal: Proposal, names: Names) -> Sheet:
    def withdraw() -> None:
        proposal.status = "withdrawn"

    return Sheet(
        f"proposal-{proposal.number}",
        "Open proposals",
        f"proposal {proposal.number}, to {proposal.gist}",
        _progress(proposal, names),
        lambda values: _note_progress(proposal, values),
        withdraw,
    )


def _new_proposal(state: State, names: Names, context: Context) -> Sheet:
    def figure(name: str, label: str) -> Blank:
        return whole(name, label, None, optional=True)

    terms = [
        choice(
            "kind", "Kind", "add_rule", titled(k for k in get_args(Kind) if k not in NOT_VOTED_ON)
        ),
        prose("text", "Its text", "", LONGEST_RULE, optional=True),
        figure("rule", "Cell of the rule that it changes"),
        figure("to", "Cell to shift it to"),
        figure("old", "Number to change"),
        figure("new", "What that becomes"),
        figure("other", "Cell to merge it with"),
        figure("prophecy", "Prophecy to overturn"),
        prose("second", "Second half of a split", "", LONGEST_RULE, optional=True),
        choice("mage", "New Keeper", "", names, optional=True),
    ]
    mechanic = [counter_columns(WORDS), clause_columns(WORDS)]

    def save(values: Values) -> None:
        given = {
            each.name: values[each.name] for each in terms if values[each.name] not in ("", None)
        }
        if values["definitions"] or values["clauses"]:
            given["counters"] = counter_table(values["definitions"])
            given["clauses"] = clauses_in(values["clauses"], WORDS)
        act = parse(proposals.Propose, given).act(state, context.roster.seats)
        free = isinstance(act, Change) and act.applied(state.hierarchy, free=True)[1]
        if any(each.number == values["number"] for each in state.proposals):
            raise Refusal(f"There is a proposal {values['number']} already.")
        last = state.last.get("proposal", 0)
        power = "tertius" if act.kind == "question" else acts.power_of(acts.contest_of(act))
        _note_progress(
            proposals.publish(state, act, free or acts.check(state, act), power, masters=[]), values
        )
        state.last["proposal"] = max(last, values["number"])
        state.proposals.sort(key=lambda each: each.number)

    number = whole("number", "Its number", state.last.get("proposal", 0) + 1, least=1)
    blanks = [number, *terms, *mechanic, *_progress(None, names)]
    return Sheet("proposal-new", "Open proposals", "a proposal", blanks, save, new=True)
