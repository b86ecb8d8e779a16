"""The forms of the storyteller's queues, whose fields the desk shows too."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from apps.crm_domains.forms.sheets import trait_choices, trait_field
from apps.crm_domains.models import Waiting
from apps.crm_domains.rules import charms, founding, heroes, rulings
from apps.crm_domains.rules.house_rules import LARGEST_STUNT
from apps.crm_domains.rules.numbers import TRAITS
from apps.engine.moves import Move, parse
from apps.kit import WholeNumberField, reason_field

TOLD = "Only the player and the GMs will see it."


class Decision(forms.Form):
    verdicts: ClassVar[dict[str, tuple[str, str]]]  # each button's label, and what it has done

    def __init__(self, data: QueryDict | None, rows: Sequence[Waiting]) -> None:
        self.alone = len(rows) == 1
        terms = rows[0].terms if self.alone else {}
        super().__init__(data, initial=terms | terms.get("traits", {}))

    @staticmethod
    def ruling(verdict: str, terms: dict[str, Any]) -> Move:
        raise NotImplementedError

    def move(self, row: Waiting, verdict: str) -> Move:
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in (None, "")
        }
        # One row's own figures were in the form, so a box that is now empty means zero.
        emptied = {name: 0 for name in ("harder", "stunt") if self.alone and name in self.fields}
        return self.ruling(verdict, row.terms | emptied | given)


class ApplicationDecision(Decision):
    verdicts = {"approve": ("Approve", "approved"), "return": ("Return to the player", "returned")}

    def __init__(self, data: QueryDict | None, rows: Sequence[Waiting]) -> None:
        super().__init__(data, rows)
        self.fields = {trait: trait_field(trait, required=False) for trait in TRAITS}
        self.fields["reason"] = reason_field(
            required=False, help_text=f"Needed to return it. {TOLD}"
        )

    @staticmethod
    def ruling(verdict: str, terms: dict[str, Any]) -> Move:
        which = {name: terms.get(name, "") for name in ("domain", "number", "reason")}
        traits = {trait: terms.get(trait, terms["traits"][trait]) for trait in TRAITS}
        kind = founding.Approve if verdict == "approve" else founding.ReturnApplication
        return parse(kind, which | {"traits": traits})


class WorkDecision(Decision):
    verdicts = {"rate": ("Set these terms", "rated")}
    difficulty = WholeNumberField(max_value=rulings.HARDEST_WORK)
    need = WholeNumberField(
        label="Successes needed beyond it", min_value=1, max_value=rulings.LONGEST_WORK
    )

    @staticmethod
    def ruling(verdict: str, terms: dict[str, Any]) -> Move:
        return parse(rulings.RateWork, terms)


class InterventionDecision(Decision):
    verdicts = {"allow": ("Allow", "allowed"), "deny": ("Deny", "denied")}
    trait = forms.ChoiceField(
        label="The difficulty is Magnitude plus",
        choices=[("", "As asked"), *trait_choices()],
        required=False,
    )
    harder = WholeNumberField(label="And this much more", required=False)
    stunt = WholeNumberField(label="Stunt dice", max_value=LARGEST_STUNT, required=False)
    reason = reason_field(required=False, help_text=TOLD)

    @staticmethod
    def ruling(verdict: str, terms: dict[str, Any]) -> Move:
        return parse(heroes.RuleIntervention, terms | {"allow": verdict == "allow"})


class CharmDecision(Decision):
    verdicts = InterventionDecision.verdicts
    amount = WholeNumberField(
        min_value=-charms.STRONGEST, max_value=charms.STRONGEST, required=False
    )
    reason = reason_field(
        required=False, help_text="It goes on the Charm's wiki page with the report."
    )

    @staticmethod
    def ruling(verdict: str, terms: dict[str, Any]) -> Move:
        return parse(charms.RuleCharm, terms | {"allow": verdict == "allow"})
