from collections.abc import Mapping
from typing import Any

from django import forms

from apps import kit
from apps.crm_domains.rules.house_rules import HouseRules
from apps.crm_domains.rules.numbers import ABILITIES
from apps.engine.text import counted
from apps.kit import (
    ClockTimeField,
    WeekdaysField,
    WholeNumberField,
    describe_posting,
    hours_to_post_field,
)


def usual_shortest(*, weekly: bool) -> int:
    """The monthly figure would make a weekly game skip most of its locks."""
    return 1 if weekly else HouseRules().shortest_days


class HouseRulesForm(kit.HouseRulesForm):
    asks = True
    quality_resists_corruption = forms.BooleanField(
        label="Quality adds dice against Corruption",
        help_text="The original says that Quality slows Corruption, but leaves it out of the roll.",
        required=False,
    )
    lock_day = WholeNumberField(
        label="Orders lock on this day of the month", min_value=1, max_value=28
    )
    lock_days = WeekdaysField(
        label="Or, for a faster game, on these days of the week", required=False
    )
    lock_time = ClockTimeField(label="At")
    shortest_days = WholeNumberField(
        label="Fewest days that a season is open",
        help_text=f"If empty, {usual_shortest(weekly=False)} for monthly seasons, and "
        f"{usual_shortest(weekly=True)} for days of the week.",
        min_value=1,
        max_value=28,
        required=False,
    )
    post_after_hours = hours_to_post_field()

    def __init__(self, data: Mapping[str, Any] | None, *, current: HouseRules) -> None:
        super().__init__(data, current=current)
        if current.shortest_days == usual_shortest(weekly=bool(current.lock_days)):
            self.initial["shortest_days"] = None
        for ability in (each for each in ABILITIES if each not in current.ability_penalty):
            self.add_figure(f"ability_penalty.{ability}", None, None)

    def values(self) -> dict[str, object]:
        usual = usual_shortest(weekly=bool(self.cleaned_data["lock_days"]))
        return super().values() | {"shortest_days": self.cleaned_data["shortest_days"] or usual}

    @staticmethod
    def describe(house_rules: HouseRules) -> list[str]:
        resists = "adds" if house_rules.quality_resists_corruption else "adds no"
        return [
            f"A season is open for at least {counted(house_rules.shortest_days, 'day')}.",
            describe_posting(house_rules.post_after_hours),
            f"Quality {resists} dice against Corruption.",
            *kit.HouseRulesForm.describe(house_rules),
        ]
