from apps.accounts.fields import LineField, WholeNumberField
from apps.turns import forms
from apps.turns.move_form import MoveForm
from tests.fifth.tug.rules import HouseRules, Pull


class HouseRulesForm(forms.HouseRulesForm):
    length = WholeNumberField(label="Length of the rope", min_value=1)

    @staticmethod
    def describe(house_rules: HouseRules) -> list[str]:
        return [f"The rope is {house_rules.length} long."]


class PullForm(MoveForm):
    move = Pull
    heading = button = "Pull"
    cry = LineField(label="What you shout", required=False)
