from collections.abc import Mapping
from typing import Any

from apps import kit
from apps.aglaia_crafting.rules.holds import describe
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.numbers import ACTIONS
from apps.kit import (
    ClockTimeField,
    LineField,
    WeekdaysField,
    WholeNumberField,
    describe_posting,
    hours_to_post_field,
)

NEW = "talents.+"


class HouseRulesForm(kit.HouseRulesForm):
    lock_time = ClockTimeField(label="Orders lock at")
    lock_days = WeekdaysField(label="On these days")
    post_after_hours = hours_to_post_field()
    stock_name = LineField(label="Starting stock of group storage")
    stock_count = WholeNumberField(label="Units of it")
    stock_influence = WholeNumberField(label="Base influence of each")

    def __init__(self, data: Mapping[str, Any] | None, *, current: HouseRules) -> None:
        super().__init__(data, current=current)
        self.fields[f"{NEW}.name"] = LineField(label="Add a type of creator", required=False)
        for action in ACTIONS:
            self.add_figure(f"{NEW}.{action}", None, None)
            self.fields[f"{NEW}.{action}"].label = f"Its talent: {action}"

    def clean(self) -> None:
        talent = (self.cleaned_data.get(f"{NEW}.{action}") for action in ACTIONS)
        if any(talent) and self.cleaned_data.get(f"{NEW}.name") == "":
            self.add_error(f"{NEW}.name", "Name the type that these talents are for.")

    def values(self) -> dict[str, Any]:
        values = super().values()
        new = values["talents"].pop("+")
        if name := new.pop("name"):
            values["talents"][name] = new
        return values

    @staticmethod
    def describe(house_rules: HouseRules) -> list[str]:
        hours, stock = house_rules.post_after_hours, "nothing"
        if house_rules.stock_count:
            stock = describe(house_rules.stock_name, house_rules.stock_count)
            stock += f", of base influence {house_rules.stock_influence:,}"
        return [
            describe_posting(hours),
            f"Group storage starts with, and is melted back to, {stock}.",
            *kit.HouseRulesForm.describe(house_rules),
        ]
