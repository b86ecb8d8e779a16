from typing import Any

from apps.fairy_flows.all_scenes import every_scene
from apps.fairy_flows.forms.house_rules import HouseRulesForm
from apps.fairy_flows.page_types import FairyPage
from apps.fairy_flows.rulebook import facts
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.ruleset import FairyFlows
from apps.fairy_flows.rules.state import State
from apps.fairy_flows.rules.view import View
from apps.kit import RulesetApp


class FairyFlowsApp(RulesetApp):
    verbose_name = "Fairy Flows"
    slug = "fairies"
    genre = "Scenes, and the ties between people"
    blurb = (
        "Play a fairy, or someone caught up with them. Each scene asks a question, and a live "
        "diagram shows who can reach whom, and where the magic runs."
    )
    credit = "Fairy Flows follows four posts on the Fairies blog, written by Jenna in 2009."
    when_parked = "They leave their scene, and their links end."
    when_retired = "They leave the story, and their links end."
    anchors = Rule
    rules = FairyFlows()
    house_rules_form = HouseRulesForm

    def rule_facts(self, state: State) -> dict[str, Any]:
        return facts(state)

    def whole_view(self, table: FairyPage) -> View:
        scenes = sorted(every_scene(table), key=lambda scene: scene.number)
        return table.view.model_copy(update={"scenes": {each.number: each for each in scenes}})
