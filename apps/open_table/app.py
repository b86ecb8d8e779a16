from typing import Any

from apps.kit import RulesetApp
from apps.open_table.forms import HouseRulesForm
from apps.open_table.rules import characters
from apps.open_table.rules.anchors import Rule
from apps.open_table.rules.ruleset import OpenTable
from apps.open_table.rules.state import State


class OpenTableApp(RulesetApp):
    verbose_name = "Open Table"
    slug = "open-table"
    genre = "Any system, or none"
    blurb = (
        "Bring your own game. The site keeps the characters, their sheets and whose post it is, "
        "and the GM rules on the rest."
    )
    credit = "An Open Table holds no game's rules. Its starting sheets are the site's own."
    when_parked = "They keep their sheets, and no round waits for them."
    when_retired = "They leave the story, and their sheets can still be read."
    anchors = Rule
    rules = OpenTable()
    house_rules_form = HouseRulesForm

    def rule_facts(self, state: State) -> dict[str, Any]:
        return {"characters": characters}
