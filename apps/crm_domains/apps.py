from typing import TYPE_CHECKING

from apps.crm_domains.rules.anchors import Rule
from apps.crm_domains.rules.ruleset import Mandate
from apps.crm_domains.rules.state import State
from apps.engine.audiences import Roster
from apps.turns import rulesets

if TYPE_CHECKING:
    from apps.games.models import Game


class MandateApp(rulesets.RulesetApp):
    name = "apps.crm_domains"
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

    def sync(self, game: "Game", state: State, roster: Roster) -> None:
        from apps.crm_domains.queues import sync  # models cannot be loaded with the config

        sync(game, state, roster)
