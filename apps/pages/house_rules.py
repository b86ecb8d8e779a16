"""The form in which a host sets a ruleset's house rules."""

from collections.abc import Mapping
from typing import Any

from django import forms

from apps.engine.moves import Arguments
from apps.turns.rulesets import RulesetApp


class HouseRulesForm(forms.Form):
    """A ruleset adds a field for each house rule. They are parsed from what `values` returns."""

    prefix = "house"
    asks = False  # whether it has a question that the host should not skip

    def __init__(self, data: Mapping[str, Any] | None, *, current: Arguments) -> None:
        super().__init__(data, initial=current.model_dump())

    def values(self) -> dict[str, object]:
        return self.cleaned_data

    @staticmethod
    def describe(house_rules: Any) -> list[str]:
        """The house rules in a few sentences, for the Table tab."""
        return []


def house_rules_form(app: RulesetApp) -> type[HouseRulesForm]:
    return app.house_rules_form or HouseRulesForm
