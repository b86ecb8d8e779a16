from apps import kit
from apps.aglaia_crafting.rules.holds import describe
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.kit import (
    ClockTimeField,
    LineField,
    WeekdaysField,
    WholeNumberField,
    describe_posting,
    hours_to_post_field,
)


class HouseRulesForm(kit.HouseRulesForm):
    lock_time = ClockTimeField(label="Orders lock at")
    lock_days = WeekdaysField(label="On these days")
    post_after_hours = hours_to_post_field()
    stock_name = LineField(label="Starting stock of group storage")
    stock_count = WholeNumberField(label="Units of it")
    stock_influence = WholeNumberField(label="Base influence of each")

    @staticmethod
    def describe(house_rules: HouseRules) -> list[str]:
        hours, stock = house_rules.post_after_hours, "nothing"
        if house_rules.stock_count:
            stock = describe(house_rules.stock_name, house_rules.stock_count)
            stock += f", of base influence {house_rules.stock_influence:,}"
        return [
            describe_posting(hours),
            f"Group storage starts with, and is melted back to, {stock}.",
        ]
