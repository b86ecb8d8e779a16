"""Works, Heroes and Charms, as rows that are ruled on at the desk."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from django import forms

from apps.crm_domains import models, queues
from apps.crm_domains.forms import decisions
from apps.crm_domains.rules.rulings import may_rule_on
from apps.crm_domains.rules.state import State
from apps.engine.audiences import Viewer
from apps.engine.ids import id_from
from apps.engine.moves import Move

KINDS: dict[str, tuple[type[models.Waiting], type[decisions.Decision]]] = {
    "Work": (models.UnratedWork, decisions.WorkDecision),
    "Hero": (models.HeroIntervention, decisions.InterventionDecision),
    "Charm": (models.CharmInvocation, decisions.CharmDecision),
}
VERDICTS = {"allowed": "allow", "denied": "deny"}


@dataclass(frozen=True)
class Question:
    key: str
    kind: str
    row: queues.Row
    reason: str  # that was given with the last ruling

    @property
    def decision(self) -> type[decisions.Decision]:
        return KINDS[self.kind][1]

    def fields(self) -> dict[str, forms.Field]:
        found: dict[str, forms.Field] = {}
        if len(self.decision.verdicts) > 1:
            choices = [(verdict, words[0]) for verdict, words in self.decision.verdicts.items()]
            found["verdict"] = forms.ChoiceField(
                label="Your ruling", choices=choices, widget=forms.RadioSelect
            )
        found |= deepcopy(self.decision.base_fields)
        ruled = {"verdict": VERDICTS.get(self.row["status"]), "reason": self.reason}
        for name, field in found.items():
            field.label = field.label or name.capitalize()
            field.initial = (self.row["terms"] | ruled).get(name)
            field.required = field.widget.is_required = False  # it can be left for later
        return found

    def lacks(self, values: dict[str, Any]) -> list[str]:
        """The fields that a ruling needs, and that are empty."""
        needed = ["verdict", *(n for n, f in self.decision.base_fields.items() if f.required)]
        return [name for name in needed if values.get(name, True) in (None, "")]

    def ruling(self, values: dict[str, Any]) -> Move:
        given = {name: value for name, value in values.items() if value not in (None, "")}
        emptied = {name: 0 for name in ("harder", "stunt") if name in values}
        return self.decision.ruling(given.pop("verdict", ""), self.row["terms"] | emptied | given)


def questions(state: State, viewer: Viewer) -> Iterator[Question]:
    schemes = {str(each.number): each for each in state.schemes}
    for kind, (model, _) in KINDS.items():
        for row in queues.QUEUES[model](state):
            # A scheme's number would tell a GM who plays how many their rivals have made.
            scheme = schemes.get(row["ref"])
            key = f"{kind.lower()}-{scheme.id if scheme else id_from(row['ref'])}"
            if may_rule_on(state, viewer, row["owner"]):
                yield Question(key, kind, row, scheme.reason if scheme else "")
