"""The forms for changing one rule of the Hierarchy."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator

from apps.elemental_oblivion.forms.act import ActForm
from apps.elemental_oblivion.forms.mages import rule_text
from apps.elemental_oblivion.forms.mechanics import MechanicForm
from apps.elemental_oblivion.rules import limits
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.changes import Change, Reword
from apps.elemental_oblivion.rules.charter import LIVE_NUMBERS, Law
from apps.elemental_oblivion.rules.comparison import Comparison
from apps.elemental_oblivion.rules.hierarchy import BOTTOM, Rule
from apps.elemental_oblivion.rules.terms import Terms
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.engine.text import listed
from apps.kit import (
    ClockTimeField,
    LineField,
    PickNumber,
    WeekdaysField,
    WholeNumberField,
    YesNoField,
)


class RuleForm(ActForm):
    verb: str

    def fit(self) -> None:
        self.cell: int = self.fixed["rule"]
        self.rule: Rule = self.rules.at(self.cell)
        self.heading, self.quote = f"{self.verb} rule {self.cell}", self.rule.text
        self.fields["warned"] = LineField(required=False, widget=forms.HiddenInput, max_length=4000)

    def moves(self) -> Sequence[Move]:
        warned = self.cleaned_data.pop("warned")
        (move,) = super().moves()
        assert isinstance(move, Terms)
        change = move.act(self.state, self.table.context.roster.seats)
        assert isinstance(change, Change)
        compared = Comparison(self.rules, change.applied(self.rules, free=self.free)[0])
        unshown = listed(list(dict.fromkeys(compared.figures_unshown)))
        if unshown not in ("", warned):
            self.remember("warned", unshown)
            raise Refusal(
                f"The site would go by {unshown}, which your text does not say. Put that right, "
                "or send it again as it is.",
                Topic.LIVE_NUMBERS,
            )
        return [move]

    def add_numbers(self, count: int | None = None) -> None:
        numbers = self.rule.numbers
        specs = [spec for each in self.rule.mechanisms for spec in LIVE_NUMBERS.get(each.law, ())]
        for index, label in enumerate(self.rule.number_labels[:count]):
            old = numbers[index]
            allowed = limits.number_range(self.rules, self.cell, old, free=self.free)
            if index < len(specs):
                playable = range(specs[index].least, specs[index].most + 1)
                allowed = allowed or playable
                allowed = range(max(allowed[0], playable[0]), min(allowed.stop, playable.stop))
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


class RewordForm(MechanicForm, RuleForm):
    kind, verb = "reword", "Reword"
    text = rule_text("New text")
    enforced = YesNoField(
        label="The site then",
        choices=[(True, "Goes on enforcing it, as below"), (False, "Stops: the Mages judge it")],
        initial=True,
        help_text="The site cannot read prose. It follows the mechanism, and voters see both.",
    )

    def fit(self) -> None:
        super().fit()
        self.initial["text"], self.quote = self.rule.text, self.rule.applied_as
        start = self.rule.model_copy(deep=True)
        if isinstance(self.amended, Reword):
            self.amended.model_copy(update={"enforced": True}).set_mechanic(start)
        self.add_mechanic_fields(start, WORDS)
        if not self.rule.enforced:
            del self.fields["enforced"]
        if not self.rule.mechanisms:
            return
        self.add_numbers(count=sum(len(each.numbers) for each in self.rule.mechanisms))
        for heart in (each for each in self.rule.mechanisms if each.law == Law.HEART):
            self.fields["days"] = WeekdaysField(label="The Heart beats on", initial=heart.days)
            self.fields["time"] = ClockTimeField(label="At", initial=heart.at)

    def terms(self, values: dict[str, Any]) -> dict[str, Any]:
        terms = super().terms(self.with_mechanic(values))
        # What is left alone stays out of the motion, so that it undoes no other change.
        alone = {"counters": self.rule.counter_terms, "clauses": self.rule.clauses}
        return {name: part for name, part in terms.items() if part != alone.get(name, ...)}


class RepealForm(RuleForm):
    kind, verb = "repeal", "Repeal"

    def fit(self) -> None:
        super().fit()
        self.intro = "The site would stop enforcing it." if self.rule.enforced else ""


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
        if not self.rule.enforced:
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


ON_A_RULE = {form.kind: form for form in RuleForm.__subclasses__()}
