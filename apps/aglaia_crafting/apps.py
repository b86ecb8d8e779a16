from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.ruleset import Aglaia
from apps.turns import rulesets


class AglaiaApp(rulesets.RulesetApp):
    name = "apps.aglaia_crafting"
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
