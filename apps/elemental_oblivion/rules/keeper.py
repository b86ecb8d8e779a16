"""The record: the Keeper's work, minor edits, Formal Claims and the host's corrections."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import acts, proposals, world
from apps.elemental_oblivion.rules.anchors import HIERARCHY, Topic
from apps.elemental_oblivion.rules.elements import AnyCaseElement, Pawns
from apps.elemental_oblivion.rules.moves import numbered, own_mage, require_heartbeat
from apps.elemental_oblivion.rules.state import Fix, MinorEdit, State, Words
from apps.elemental_oblivion.rules.terms import RuleText
from apps.engine.audiences import EVERYONE, SeatId, Viewer, only
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Amount, Count, Move
from apps.engine.text import Prose, Reason, listed
from apps.engine.wording import named

# Time for Primus to overturn the mark of a Keeper who stands to gain by it.
BEATS_BEFORE_A_MAGES_MARK_COUNTS = 3
NOT_YOURS_TO_CORRECT = (
    "Only a GM who is not a Mage can correct the game outright. Anyone else moves a remedy in a "
    "Meeting, for Primus to vote on."
)


def _keeper(state: State, context: Context) -> SeatId:
    if context.actor != state.keeper:
        raise Refusal(f"Only the Keeper, {named(state.keeper)}, can do that.", Topic.KEEPER)
    return state.keeper


class Fulfil(Move):
    prophecy: Count
    fulfilled: bool = True

    def play(self, state: State, context: Context) -> Iterator[Event]:
        keeper = _keeper(state, context)
        require_heartbeat(state)
        prophecy = numbered(state.prophecies, self.prophecy, "Prophecy", Topic.PROPHECIES)
        if self.fulfilled == (prophecy.counts_from is not None):
            raise Refusal("That is how it is marked already.", Topic.PROPHECIES)
        wait = BEATS_BEFORE_A_MAGES_MARK_COUNTS if state.mage(keeper) or prophecy.overruled else 1
        prophecy.counts_from = state.beats + wait if self.fulfilled else None
        mark = "fulfilled" if self.fulfilled else "unfulfilled"
        text = f"The Keeper marks prophecy {prophecy.number} {mark}."
        if self.fulfilled and wait > 1:
            text += f" So that Primus can overrule it, that counts only {wait} beats from now."
        yield Event(
            kind="fulfil", text=text, rule=Topic.PROPHECIES, effects=(Notify(EVERYONE, text),)
        )


class AskQuestion(Move):
    text: RuleText

    def play(self, state: State, context: Context) -> Iterator[Event]:
        keeper, act = _keeper(state, context), Words(kind="question", text=self.text)
        require_heartbeat(state)
        proposal = proposals.publish(
            state, act, acts.check(state, act), "tertius", masters=[keeper]
        )
        yield proposals.announcement(
            state, proposal, "The Keeper asks a question about record keeping."
        )


def _edit(state: State, edit: MinorEdit, *, for_real: bool) -> int:
    cell = state.hierarchy.cell_of(edit.rule)
    rule = state.hierarchy.at(cell)
    edited = rule.model_copy(deep=True)
    edited.set_text(edit.text)
    if edit.text == edit.old or edited.numbers != rule.numbers or not rule.tied <= edited.tied:
        raise Refusal(
            "A minor edit changes some words, and leaves every figure as it is.", Topic.KEEPER
        )
    if for_real:
        edited.history.append(
            f"A minor edit, in heartbeat {state.heartbeat} of Epoch {state.epoch}."
        )
        state.hierarchy.rules[cell - 1] = edited
    return cell


def edit_key(edit: MinorEdit) -> str:
    return f"edit/{edit.number}/"


def drop_stale_edits(state: State) -> None:
    texts = {rule.id: rule.text for rule in state.hierarchy.rules if state.edits}
    state.edits = [edit for edit in state.edits if texts.get(edit.rule) == edit.old]


class OfferEdit(Move):
    rule: Count
    text: RuleText

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat = state.keeper if context.actor == state.keeper else own_mage(state, context).seat
        rule, number = state.hierarchy.at(self.rule), state.next_number("edit")
        state.edits.append(
            MinorEdit(number=number, seat=seat, rule=rule.id, old=rule.text, text=self.text)
        )
        _edit(state, state.edits[-1], for_real=False)
        text = f"{named(seat)} offers a minor edit to rule {self.rule}."
        yield Event(
            kind="offer_edit", text=text, effects=(Notify(only(state.keeper), text, HIERARCHY),)
        )


class AnswerEdit(Move):
    edit: Count
    accept: bool = True

    def play(self, state: State, context: Context) -> Iterator[Event]:
        _keeper(state, context)
        edit = numbered(state.edits, self.edit, "Minor edit", Topic.KEEPER)
        state.edits.remove(edit)
        if not self.accept:
            text = f"The Keeper declines {named(edit.seat)}'s minor edit."
            told = Notify(only(edit.seat), text, HIERARCHY)
            yield Event(kind="answer_edit", text=text, effects=(told,), settles=(edit_key(edit),))
            return
        cell = _edit(state, edit, for_real=True)
        text = f"The Keeper accepts {named(edit.seat)}'s minor edit to rule {cell}."
        yield Event(
            kind="answer_edit",
            text=text,
            effects=(Notify(EVERYONE, text),),
            cards=(Card(title=f"Rule {cell}", lines=(f"Was: {edit.old}", f"Now: {edit.text}")),),
            settles=(edit_key(edit),),
        )


class FormalClaim(Move):
    text: Prose

    def play(self, state: State, context: Context) -> Iterator[Event]:
        assert context.actor is not None
        if not self.text:
            raise Refusal("Write your claim first.", Topic.KEEPER)
        text = f"A Formal Claim by {named(context.actor)}. It stands as written."
        yield Event(kind="formal_claim", text=text, prose=self.text, final=True, rule=Topic.KEEPER)


def may_correct(state: State, viewer: Viewer) -> bool:
    return viewer.is_gm and state.mage(viewer.seat) is None


class Correct(Move):
    sets_outright = True

    strengths: dict[AnyCaseElement, Amount] = {}
    pawns: dict[SeatId, Pawns] = {}
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if not may_correct(state, context.viewer):
            raise Refusal(NOT_YOURS_TO_CORRECT, Topic.CORRECTIONS)
        fix = Fix(strengths=acts.changes_to(state, self.strengths), pawns=self.pawns)
        steps = acts.check_fix(state, fix)
        if not steps:
            raise Refusal("That would correct nothing.", Topic.CORRECTIONS)
        acts.make_fix(state, fix)
        try:
            world.check_strengths(
                state, world.after_transfers(state.strengths, state.queued), Topic.CORRECTIONS
            )
        except Refusal:
            state.queued = []
            steps.append("drop the queued transfers, which no longer fit")
        text = f"Correction: {listed(steps)}. Reason: {self.reason}"
        yield Event(
            kind="correct", text=text, rule=Topic.CORRECTIONS, effects=(Notify(EVERYONE, text),)
        )
