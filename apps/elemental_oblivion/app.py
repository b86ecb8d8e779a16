from typing import Any

from apps.elemental_oblivion.forms.house_rules import HouseRulesForm
from apps.elemental_oblivion.rulebook import facts
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.ruleset import ElementalOblivion
from apps.elemental_oblivion.rules.state import State
from apps.kit import RulesetApp


class ElementalOblivionApp(RulesetApp):
    verbose_name = "Elemental Oblivion"
    slug = "oblivion"
    genre = "A Nomic"
    blurb = (
        "Mages meet in private to tilt four elements their way, and vote to rewrite the rules as "
        "they go. The site is the clerk: what passes really changes the game."
    )
    credit = "Elemental Oblivion was made by the players of ToothyWiki."
    live_rooms = True
    when_parked = "Their pawns are kept, out of the World."
    when_retired = "Their pawns go, and proposals that only they could amend are withdrawn."
    anchors = Topic
    rules = ElementalOblivion()
    house_rules_form = HouseRulesForm

    def rule_facts(self, state: State) -> dict[str, Any]:
        return facts(state)
