from apps import kit
from apps.elemental_oblivion.rules.state import HouseRules
from apps.kit import ClockTimeField, WeekdaysField


class HouseRulesForm(kit.HouseRulesForm):
    beat_days = WeekdaysField(label="The Heart beats on")
    beat_time = ClockTimeField(
        label="At", help_text="Once play begins, a vote can change this, or a GM who is not a Mage."
    )

    @staticmethod
    def describe(house_rules: HouseRules) -> list[str]:
        return ["Every other rule is in the game's own Hierarchy, where the Mages can change it."]
