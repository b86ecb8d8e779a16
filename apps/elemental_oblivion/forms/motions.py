"""One form for each kind of Act, whether it is moved, put as an amendment, or proposed alone."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations
from typing import Any

from django import forms
from django.utils.text import Truncator

from apps.accounts.fields import (
    ClockTimeField,
    LineField,
    Pick,
    PickNumber,
    WeekdaysField,
    WholeNumberField,
)
from apps.accounts.zones import local_time
from apps.elemental_oblivion.forms.mages import FixFields, rule_text
from apps.elemental_oblivion.rules import acts, floor, limits, proposals
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import ELEMENTS, count
from apps.elemental_oblivion.rules.hierarchy import BOTTOM, Rule
from apps.elemental_oblivion.rules.meetings import open_meeting_of
from apps.elemental_oblivion.rules.state import Act, Meeting, State, Transfer
from apps.engine.audiences import VISITOR
from apps.engine.events import Refusal
from apps.engine.moves import Move, parse
from apps.games import journal
from apps.turns.move_form import MoveForm

MOVES_OFFERED_FOR_BACKING_OUT = 60


class ActForm(MoveForm):
    kind: str

    def prepare(self) -> None:
        self.state: State = self.table.state
        self.rules, self.free = self.state.hierarchy, self.state.phase == "break"
        self.amending: int | None = self.fixed.pop("amend")
        seat, number = self.table.viewer.seat, self.fixed.pop("meeting")
        mine = (m for m in self.state.meetings if m.number == number and seat in m.present)
        self.meeting: Meeting | None = (
            next(mine, None) if number else open_meeting_of(self.state, seat)
        )
        self.meeting_number = number or (self.meeting and self.meeting.number)
        self.button = "Amend" if self.amending else "Propose it" if self.free else "Move it"
        self.fit()
        for proposal in self.state.proposals:
            if proposal.number == self.amending and proposal.act.kind == self.kind:
                self.initial.update(self._as_it_stands(proposal.act))
        if self.meeting and self.meeting.status == "reported":
            self.fields["backers"] = Pick(many=True, label="Who backed it")
            self.fields["abstainers"] = Pick(many=True, label="Who abstained", required=False)
            for name in ("backers", "abstainers"):
                self.offer_seats(name, self.meeting.attendees)
            self.button = "Add it to the report"

    def _as_it_stands(self, act: Act) -> dict[str, Any]:
        """All of a proposal that is being amended, so that what is left alone stays as it was."""
        values = {name: value for name, value in act.model_dump().items() if value is not None}
        cells = {rule.id: cell for cell, rule in enumerate(self.rules.rules, start=1)}
        numbers = values.get("new") or values.get("numbers", [])
        values |= {f"number:{index}": number for index, number in enumerate(numbers)}
        values |= {f"pawns:{seat}": pawns for seat, pawns in values.get("pawns", {}).items()}
        values |= {e: self.state.strengths[e] + n for e, n in values.get("strengths", {}).items()}
        for per in ("mage", "world"):
            values[per] = ", ".join(
                c["name"] for c in values.get("counters", []) if c["per"] == per
            )
        values["to"] = cells.get(values.get("rule", 0), 0) + values.get("by", 0) or values.get(
            "cell"
        )
        values["other"] = cells.get(values.get("other", 0))
        renamed = {"time": "at", "mage": "seat"}
        return values | {field: values[part] for field, part in renamed.items() if part in values}

    def fit(self) -> None:
        """Fit the fields to the game as it stands."""

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        return values

    def moves(self) -> Sequence[Move]:
        terms = self.terms(dict(self.cleaned_data)) | self.fixed | {"kind": self.kind}
        if self.amending:
            return [parse(proposals.AmendProposal, terms | {"proposal": self.amending})]
        if self.free:
            return [parse(proposals.Propose, terms)]
        return [parse(floor.Motion, terms | {"meeting": self.meeting_number})]


class RuleForm(ActForm):
    verb: str

    def fit(self) -> None:
        self.cell: int = self.fixed["rule"]
        self.rule: Rule = self.rules.at(self.cell)
        self.heading, self.quote = f"{self.verb} rule {self.cell}", self.rule.text

    def add_numbers(self) -> None:
        for index, label in enumerate(self.rule.number_labels):
            old = self.rule.numbers[index]
            allowed = limits.number_range(self.rules, self.cell, old, free=self.free)
            self.fields[f"number:{index}"] = WholeNumberField(
                label=label,
                initial=old,
                help_text=f"From {allowed[0]:,} to {allowed[-1]:,}." if allowed else "",
            )

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        numbers = [values.pop(name) for name in self.fields if name.startswith("number:")]
        return values | ({"numbers": numbers} if numbers else {})


class RenumberForm(RuleForm):
    kind, verb = "renumber", "Change the numbers in"

    def fit(self) -> None:
        super().fit()
        self.add_numbers()


class ShiftForm(RuleForm):
    kind, verb = "shift", "Move"
    to = PickNumber(label="To cell", help_text="The rules between shift by one to make room.")

    def fit(self) -> None:
        super().fit()
        cells = limits.shift_targets(self.rules, self.cell, free=self.free)
        self.offer("to", {cell: f"{cell}, in Quarter {self.rules.quarter(cell)}" for cell in cells})


class RewordForm(RuleForm):
    kind, verb = "reword", "Reword"
    text = rule_text("New text")
    enforced = forms.TypedChoiceField(
        label="The site then",
        choices=[(True, "Goes on enforcing it, as below"), (False, "Stops: the Mages judge it")],
        coerce=lambda chosen: chosen == "True",
        initial=True,
        widget=forms.RadioSelect,
        help_text="The site cannot read prose. It follows the mechanism, and voters see both.",
    )

    def fit(self) -> None:
        super().fit()
        self.initial["text"], self.quote = self.rule.text, self.rule.applied_as
        if not self.rule.mechanisms:
            del self.fields["enforced"]
            return
        self.add_numbers()
        for heart in (each for each in self.rule.mechanisms if each.law == Law.HEART):
            self.fields["days"] = WeekdaysField(label="The Heart beats on", initial=heart.days)
            self.fields["time"] = ClockTimeField(label="At", initial=heart.at)


class RepealForm(RuleForm):
    kind, verb = "repeal", "Repeal"

    def fit(self) -> None:
        super().fit()
        self.intro = "The site would stop enforcing it." if self.rule.mechanisms else ""


class SplitForm(RuleForm):
    kind, verb = "split", "Split"
    text = rule_text("First half, which keeps the cell", rows=3)
    second = rule_text("Second half, which goes after the last rule", rows=3)
    keeps = forms.ChoiceField(
        label="The site goes on enforcing",
        choices=[("first", "The first half"), ("second", "The second half")],
        initial="first",
        widget=forms.RadioSelect,
    )

    def fit(self) -> None:
        super().fit()
        if not self.rule.mechanisms:
            del self.fields["keeps"]


class MergeForm(RuleForm):
    kind, verb = "merge", "Merge"
    intro = "The merged rule takes the higher cell, and keeps the mechanisms of both."
    other = PickNumber(label="With rule")
    text = rule_text("The merged text")

    def fit(self) -> None:
        super().fit()
        self.initial["text"] = self.rule.text
        self.offer(
            "other",
            {
                cell: Truncator(f"{cell}. {rule.text}").chars(70)
                for cell, rule in enumerate(self.rules.rules, start=1)
                if cell != self.cell and (self.free or self.rules.quarter(cell) == BOTTOM)
            },
        )


class AddRuleForm(ActForm):
    kind, heading = "add_rule", "Add a rule"
    intro = "Mages judge a new rule themselves. If it needs a tally, the Keeper can keep counters."
    text = rule_text()
    mage = LineField(label="Counters for each Mage", max_length=300, required=False)
    world = LineField(
        label="Counters for the World",
        max_length=300,
        required=False,
        help_text="Both are optional. Give their names, with commas between.",
    )

    def fit(self) -> None:
        last = len(self.rules.rules) + 1
        if self.free or not self.rules.has(Law.ADD_AT_THE_END):
            self.fields["to"] = PickNumber(label="In cell", required=False)
            self.offer(
                "to", {"": "After the last rule"} | {cell: str(cell) for cell in range(1, last)}
            )

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        typed = {per: values.pop(per).split(",") for per in ("mage", "world")}
        counters = {name: per for per, names in typed.items() for name in names if name.strip()}
        return values | {"counters": counters}


class TransferForm(ActForm):
    kind, heading = "transfer", "Transfer Strength"
    transfer = Pick(radio=True, label="These are open to this Meeting")

    def fit(self) -> None:
        legal, points = {}, self.rules.number(Law.TRANSFERS) or 0
        for gain, lose in permutations(ELEMENTS, 2) if self.meeting else ():
            with suppress(Refusal):
                acts.check(self.state, Transfer(gain=gain, lose=lose, points=points), self.meeting)
                legal[f"{gain}|{lose}"] = f"To {gain.title()}, from {lose.title()}"
        self.offer("transfer", legal)
        self.intro = "It takes effect at the beat."
        if not legal:
            self.intro = (
                "No transfer is open to this Meeting. It needs pawns of both elements in the room, "
                "more of the gainer than of the loser, and both Strengths kept within their limits."
            )

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        gain, _, lose = values.pop("transfer").partition("|")
        return values | {"gain": gain, "lose": lose}


class TradeForm(ActForm):
    kind, heading = "trade", "Trade pawns"
    intro = "It takes effect as the Meeting closes, whether or not the two agree."
    first = Pick(label="Swap")
    second = Pick(label="For")

    def fit(self) -> None:
        here = [
            mage for mage in self.state.active if self.meeting and mage.seat in self.meeting.pawns
        ]
        pawns = {
            f"{mage.seat}|{element}": f"{self.table.name_of(mage.seat)}'s {element.title()} pawn"
            for mage in here
            for element, held in count(mage.pawns).items()
            if held
        }
        for name in ("first", "second"):
            self.offer(name, {"": "Choose a pawn"} | pawns)

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        gives = dict(values.pop(name).partition("|")[::2] for name in ("first", "second"))
        return values | {"gives": gives}


class KeeperForm(ActForm):
    kind, heading = "keeper", "Propose a Keeper"
    mage = Pick(radio=True, label="Who")

    def fit(self) -> None:
        self.offer_seats(
            "mage", [s.key for s in self.table.present_seats if s.key != self.state.keeper]
        )


class RulingForm(ActForm):
    kind, heading = "ruling", "Move a ruling"
    intro = "On what a rule means in this Meeting. If it carries, it holds at once."
    text = rule_text("The ruling")


class ClarificationForm(ActForm):
    kind, heading = "clarification", "Move a clarification"
    intro = "On a matter from outside this Meeting. If it carries, all vote on it under Primus."
    text = rule_text("The clarification")


class QuestionForm(ActForm):
    kind, heading = "question", "Amend your question"
    text = rule_text("Your question")


class RemedyForm(FixFields, ActForm):
    kind, heading = "remedy", "Move a remedy"
    intro = "For a broken rule or a wrong record. If it carries, all vote on it under Primus."
    text = rule_text("What went wrong, and what is to be done", rows=3)
    before = PickNumber(
        label="Back out",
        required=False,
        help_text="This rewinds the whole game to just before that move, and pauses the clock.",
    )

    def fit(self) -> None:
        entries = journal.undoable(self.table.game)
        lines = journal.read(entries, VISITOR, count=MOVES_OFFERED_FOR_BACKING_OUT)
        moves = {
            entry.number: Truncator(
                f"{local_time(entry.at)}: {self.table.worded(events[0].text)}"
            ).chars(70)
            for entry, events in lines
        }
        self.offer("before", {"": "Nothing"} | moves)
        self.add_fix_fields()

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        return self.with_fix(values, kept=self.initial if self.amending else ())


class OverturnForm(ActForm):
    kind, heading = "overturn", "Overrule the Keeper on a prophecy"
    intro = "If it carries, all vote on it under Primus."
    prophecy = PickNumber(radio=True)

    def fit(self) -> None:
        self.offer(
            "prophecy",
            {
                each.number: f"{each.text} (hold it {'un' if each.counts_from else ''}fulfilled)"
                for each in self.state.prophecies
            },
        )


ON_A_RULE = {form.kind: form for form in RuleForm.__subclasses__()}
OTHERS = {form.kind: form for form in ActForm.__subclasses__() if form is not RuleForm}
