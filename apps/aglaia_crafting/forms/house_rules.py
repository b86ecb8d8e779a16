from apps.accounts.fields import ClockTimeField, LineField, WeekdaysField, WholeNumberField
from apps.aglaia_crafting.rules.holds import describe
from apps.aglaia_crafting.rules.house_rules import LONGEST_WAIT_HOURS, HouseRules
from apps.engine.text import counted
from apps.turns import forms as table_forms


class HouseRulesForm(table_forms.HouseRulesForm):
    lock_time = ClockTimeField(label="Orders lock at")
    lock_days = WeekdaysField(label="On these days")
    post_after_hours = WholeNumberField(
        label="Hours before the site posts for you",
        help_text="Counted from the lock. Leave it empty, and the site always waits for a GM.",
        required=False,
        min_value=1,
        max_value=LONGEST_WAIT_HOURS,
    )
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
            f"If no GM has posted {counted(hours, 'hour')} after the lock, the site does."
            if hours
            else "The site never posts a turn by itself.",
            f"Group storage starts with, and is melted back to, {stock}.",
        ]
