from apps.kit import HouseRulesForm, LineField, MoveForm, WholeNumberField
from tests.fifth.tug.rules import HouseRules, Pull, State, View


class TugHouseRulesForm(HouseRulesForm):
    length = WholeNumberField(label="Length of the rope", min_value=1)

    @staticmethod
    def describe(house_rules: HouseRules) -> list[str]:
        return [f"The rope is {house_rules.length} long."]


class PullForm(MoveForm[State, View]):
    move = Pull
    heading = button = "Pull"
    cry = LineField(label="What you shout", required=False)
