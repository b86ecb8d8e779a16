from typing import Any

from apps.kit import RulesetApp
from tests.fifth.tug.forms import TugHouseRulesForm
from tests.fifth.tug.rules import SIDES, Rule, State, Tug


class TugApp(RulesetApp):
    verbose_name = "Tug"
    slug = "tug"
    genre = "An example ruleset"
    blurb = "Pull once a day, until someone has all the rope."
    credit = "Tug was written to show how a ruleset is made."
    anchors = Rule
    rules = Tug()
    house_rules_form = TugHouseRulesForm

    def rule_facts(self, state: State) -> dict[str, Any]:
        return {"sides": SIDES, "length": state.house_rules.length}
