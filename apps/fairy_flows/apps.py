from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.ruleset import FairyFlows
from apps.turns import rulesets


class FairyFlowsApp(rulesets.RulesetApp):
    name = "apps.fairy_flows"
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
