from typing import Any

from apps.aglaia_crafting.forms.house_rules import HouseRulesForm
from apps.aglaia_crafting.rulebook import facts
from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.ruleset import Aglaia
from apps.aglaia_crafting.rules.state import State
from apps.kit import RulesetApp


class AglaiaApp(RulesetApp):
    verbose_name = "Aglaia"
    slug = "aglaia"
    genre = "A crafting voyage"
    blurb = (
        "Sail to ten worlds as a creator. Gather what you find, craft anything you can describe, "
        "trade it with the locals, and finish with the most influence."
    )
    credit = "Aglaia comes from a forum game played aboard the ship of that name."
    when_parked = "They wait ashore with all that is theirs."
    when_retired = "Their items go to group storage."
    anchors = Rule
    rules = Aglaia()
    house_rules_form = HouseRulesForm

    def rule_facts(self, state: State) -> dict[str, Any]:
        return facts(state)
