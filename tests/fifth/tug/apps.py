from apps.turns import rulesets
from tests.fifth.tug.rules import Rule, Tug


class TugApp(rulesets.RulesetApp):
    name = "tests.fifth.tug"
    verbose_name = "Tug"
    slug = "tug"
    genre = "An example ruleset"
    blurb = "Pull once a day, until someone has all the rope."
    credit = "Tug was written to show how a ruleset is made."
    anchors = Rule
    rules = Tug()
