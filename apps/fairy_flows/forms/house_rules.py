from django.forms import ValidationError

from apps import kit
from apps.engine.text import counted
from apps.fairy_flows.rules.praxis import PraxisDice
from apps.fairy_flows.rules.state import LONGEST_WAIT_HOURS, HouseRules
from apps.kit import LineField, WholeNumberField


class HouseRulesForm(kit.HouseRulesForm):
    round_hours = WholeNumberField(
        label="Hours in a round", min_value=1, max_value=LONGEST_WAIT_HOURS
    )
    interference_hours = WholeNumberField(
        label="Hours in which to interfere", min_value=1, max_value=LONGEST_WAIT_HOURS
    )
    dice = LineField(label="The Praxis roll", help_text="Praxis and modifiers are added to this.")
    slow_penalty = WholeNumberField(label="Penalty across a slow connection", max_value=20)
    tokens_sourced = WholeNumberField(
        label="Tokens that a sprite brings with one action", min_value=1, max_value=20
    )
    burn_from = WholeNumberField(label="Fewest tokens that can burn", min_value=1, max_value=100)

    def clean_dice(self) -> str:
        try:
            return str(PraxisDice.read(self.cleaned_data["dice"]))
        except ValueError as fault:
            raise ValidationError(f"{fault}.") from fault

    @staticmethod
    def describe(house_rules: HouseRules) -> list[str]:
        return [
            f"The Praxis roll is {house_rules.dice}, and "
            f"{house_rules.slow_penalty} less across a slow connection.",
            "Acts and spells are open to interference for "
            f"{counted(house_rules.interference_hours, 'hour')}.",
            f"A sprite brings {counted(house_rules.tokens_sourced, 'token')} with one action.",
            f"Burn starts at {counted(house_rules.burn_from, 'token')} of a sort.",
        ]
