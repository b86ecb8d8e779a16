from typing import Any

from apps.crm_domains import queues
from apps.crm_domains.forms.house_rules import HouseRulesForm
from apps.crm_domains.rulebook import facts
from apps.crm_domains.rules.anchors import Rule
from apps.crm_domains.rules.ruleset import Mandate
from apps.crm_domains.rules.state import State
from apps.engine.audiences import Roster
from apps.kit import Game, RulesetApp


class MandateApp(RulesetApp):
    verbose_name = "The Creation-Ruling Mandate"
    slug = "mandate"
    genre = "Nations, by the season"
    blurb = (
        "Lead a Domain. Each season, spend its Talents on Works, trade Routes and war, in secret, "
        "while Corruption grows on whatever you build."
    )
    credit = "The Mandate is an unofficial fan system for Exalted, from the Exalted Online wiki."
    when_parked = "Their Domain goes on as one with no order does."
    when_retired = (
        "Other claimants take the share. With none, the Domain fades, and its Routes and tribute "
        "end."
    )
    anchors = Rule
    rules = Mandate()
    house_rules_form = HouseRulesForm

    def rule_facts(self, state: State) -> dict[str, Any]:
        return facts(state)

    def sync(self, game: Game, state: State, roster: Roster) -> None:
        queues.sync(game, state, roster)
