"""Whether an Act is legal, and how it reads. It is asked at the move, and again at the effect."""

from contextlib import suppress

from apps.elemental_oblivion.rules import world
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.changes import Change
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.comparison import Comparison
from apps.elemental_oblivion.rules.elements import ELEMENTS, Power, Totals, count
from apps.elemental_oblivion.rules.moves import numbered
from apps.elemental_oblivion.rules.state import (
    Act,
    Fix,
    Meeting,
    NewKeeper,
    Overturn,
    Proposal,
    Remedy,
    State,
    Trade,
    Transfer,
)
from apps.engine.events import Refusal
from apps.engine.text import counted, listed, signed
from apps.engine.wording import named

CONTESTS: dict[str, Power] = {
    "shift": "primus",
    "rules": "secundus",
    "transfer": "tertius",
    "keeper": "tertius",
    "trade": "quartus",
}
TITLES = {
    "shift": "Move a rule",
    "rules": "Change the rules",
    "transfer": "Transfer Strength",
    "keeper": "Propose a Keeper",
    "trade": "Trade pawns",
}
RULING = "ruling"
# The mechanism that each kind of Act needs, where it is not a change to the Hierarchy.
NEEDS = {
    "transfer": Law.TRANSFERS,
    "trade": Law.TRADES,
    "keeper": Law.KEEPER,
    "ruling": Law.ARBITRATION,
    "clarification": Law.CLARIFICATIONS,
    "remedy": Law.REMEDIES,
    "overturn": Law.PROPHECIES_END_IT,
    "question": Law.QUESTIONS,
}


def contest_of(act: Act) -> str:
    if act.kind in CONTESTS:
        return act.kind
    return "rules" if isinstance(act, Change) else RULING


def may_replace(proposal: Proposal, act: Act) -> bool:
    if proposal.power is None:
        return isinstance(act, Change)
    same_contest = contest_of(act) == contest_of(proposal.act) != RULING
    return same_contest or act.kind == proposal.act.kind


def power_of(contest: str) -> Power:
    return CONTESTS.get(contest, "primus")


def check(state: State, act: Act, meeting: Meeting | None = None) -> str:
    """Refuse an illegal Act. Returns its gist, which completes "A motion to ..."."""
    if isinstance(act, Change):
        return act.applied(state.hierarchy, free=state.phase == "break")[1]
    state.hierarchy.require(NEEDS[act.kind], f"a motion of this kind ({act.kind})", Topic.CONTESTS)
    match act:
        case Transfer():
            return _transfer(state, act, meeting)
        case Trade():
            return _trade(state, act, meeting)
        case NewKeeper():
            if act.seat == state.keeper:
                raise Refusal(f"{named(act.seat)} is the Keeper already.", Topic.KEEPER)
            return f"make {named(act.seat)} the Keeper"
        case Remedy():
            steps = check_fix(state, act)
            if steps and act.before:
                raise Refusal(
                    "Backing out would undo a correction. Do one or the other.", Topic.RULINGS
                )
            steps += [f"back out journal entry {act.before} and all after it"] if act.before else []
            return "apply a remedy" + (f" that will {listed(steps)}" if steps else "")
        case Overturn():
            prophecy = numbered(state.prophecies, act.prophecy, "Prophecy", Topic.PROPHECIES)
            mark = "unfulfilled" if prophecy.counts_from is not None else "fulfilled"
            if mark != act.to:
                raise Refusal(f"Prophecy {act.prophecy} is {act.to} already.", Topic.PROPHECIES)
            return f"overrule the Keeper, and hold prophecy {act.prophecy} {act.to}"
    return {"ruling": "give a ruling", "clarification": "adopt a clarification"}.get(
        act.kind, "answer yes to the Keeper's question"
    )


def _transfer(state: State, act: Transfer, meeting: Meeting | None) -> str:
    assert meeting is not None
    rules, here = state.hierarchy, count(*meeting.pawns.values())
    gain, lose = act.gain.title(), act.lose.title()
    if act.gain == act.lose or not act.points:
        raise Refusal("That transfer would change nothing.", Topic.TRANSFERS)
    needed = rules.number(Law.PAWN_PRESENT) or 0
    for element in (act.gain, act.lose):
        if here[element] < needed:
            raise Refusal(
                f"By {rules.cite(Law.PAWN_PRESENT)}, it takes {counted(needed, 'pawn')} of "
                f"{element.title()} in the Meeting, and there are {here[element]}.",
                Topic.TRANSFERS,
            )
    if rules.has(Law.MORE_OF_THE_GAINER) and here[act.gain] <= here[act.lose]:
        raise Refusal(
            f"By {rules.cite(Law.MORE_OF_THE_GAINER)}, the Meeting needs more {gain} pawns than "
            f"{lose}. It has {here[act.gain]} and {here[act.lose]}.",
            Topic.TRANSFERS,
        )
    after = world.after_transfers(state.strengths, [*state.queued, act])
    world.check_strengths(state, after, Topic.TRANSFERS)
    return f"transfer {counted(act.points, 'point')} of Strength from {lose} to {gain}"


def _trade(state: State, act: Trade, meeting: Meeting | None) -> str:
    assert meeting is not None
    if len(act.gives) != 2 or not all(seat in meeting.pawns for seat, _ in act.gives):
        raise Refusal("A trade is between two different Mages of this Meeting.", Topic.TRADES)
    if act.gives[0][1] == act.gives[1][1]:
        raise Refusal("The two pawns must be of different elements.", Topic.TRADES)
    for seat, element in act.gives:
        mage = state.mage(seat)
        if not (mage and mage.active):
            raise Refusal(f"{named(seat)} has left the World, and cannot trade.", Topic.TRADES)
        if not count(mage.pawns)[element]:
            raise Refusal(f"{named(seat)} has no {element.title()} pawn to give.", Topic.TRADES)
    first, second = (f"{named(seat)}'s {element.title()} pawn" for seat, element in act.gives)
    return f"trade {first} for {second}"


def changes_to(state: State, strengths: Totals) -> Totals:
    return {e: n - state.strengths[e] for e, n in strengths.items() if n != state.strengths[e]}


def _fixed(state: State, fix: Fix) -> Totals:
    return {e: state.strengths[e] + fix.strengths.get(e, 0) for e in ELEMENTS}


def check_fix(state: State, fix: Fix) -> list[str]:
    """A correction skips the rules of play, but keeps the state valid. Returns its steps."""
    steps = []
    if fix.strengths:
        if state.hierarchy.has(Law.BALANCE) and sum(fix.strengths.values()) != 0:
            total = sum(state.strengths.values())
            raise Refusal(f"The Strengths must still add up to {total}.", Topic.CORRECTIONS)
        world.check_strengths(state, _fixed(state, fix), Topic.CORRECTIONS)
        moved = [f"{e.title()} {signed(fix.strengths[e])}" for e in ELEMENTS if e in fix.strengths]
        steps.append(f"change the Strengths ({', '.join(moved)})")
    for seat, pawns in sorted(fix.pawns.items()):
        mage = state.mage(seat)
        if mage is None:
            raise Refusal("Only a Mage has pawns to correct.", Topic.CORRECTIONS)
        if len(pawns) != len(mage.pawns):
            has = counted(len(mage.pawns), "pawn")
            raise Refusal(f"{named(seat)} must still have {has}.", Topic.CORRECTIONS)
        steps.append(f"set {named(seat)}'s pawns to {pawns}")
    return steps


def make_fix(state: State, fix: Fix) -> None:
    for mage in state.mages:
        mage.pawns = fix.pawns.get(mage.seat, mage.pawns)
    if fix.strengths:
        state.strengths = _fixed(state, fix)
        world.sort_powers(state)


def text_of(act: Act) -> str:
    return str(getattr(act, "text", ""))


def lines_of(state: State, act: Act, *, rejected: bool = False) -> tuple[str, ...]:
    """For the record: a change as its rules would come to read, not as it was typed."""
    text = text_of(act)
    text = f"Not adopted: {text}" if rejected and text else text
    if isinstance(act, Change):
        with suppress(Refusal):
            after, _ = act.applied(state.hierarchy, free=state.phase == "break")
            compared = Comparison(state.hierarchy, after)
            text = compared.rejected if rejected else compared.proposed
            text = text or after.at(after.cell_of(act.touches[0])).text
    return (text,) if text else ()
