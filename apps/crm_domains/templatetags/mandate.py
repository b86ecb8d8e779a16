from fractions import Fraction
from typing import Any

from django import template

from apps.crm_domains import atlas, queues
from apps.crm_domains.page_types import MandatePage
from apps.crm_domains.rules import charms, heroes, hiding, moves, numbers, realm, works
from apps.crm_domains.rules.state import LeaderAction
from apps.crm_domains.rules.view import DomainView

register = template.Library()
register.filter("work_name", works.name_of)
register.filter("work_label", works.title_of)
register.filter("charm_use", charms.use_of)
register.filter("charm_page", charms.page_title)
register.filter("charm_effect", lambda effect: charms.EFFECTS[effect])
register.filter("hero_effect", lambda effect: heroes.EFFECTS[effect])
register.filter("scores", queues.describe_sheet)
register.filter("grade", realm.grade)


@register.filter
def percent(chance: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    shown = f"{float(chance):.1%}"
    if 0 < chance < 1 and shown in ("0.0%", "100.0%"):
        return "under 0.1%" if shown == "0.0%" else "over 99.9%"
    return shown


@register.filter
def owner(seat: str, table: MandatePage) -> str:
    return table.worded(moves.called(seat))


@register.filter
def is_mine(seat: str, table: MandatePage) -> bool:
    return moves.speaks_for(table.viewer, seat)


@register.filter
def led_domains(table: MandatePage) -> list[DomainView]:
    """As a player. The storyteller's own are reached from the desk."""
    domains = table.view.domains.values()
    return [each for each in domains if each.mine and table.viewer.seat in each.claimants]


@register.filter
def deed(action: LeaderAction) -> str:
    if not (action.attribute and action.ability):
        return f"purges, at the cost of {numbers.title(action.trait or '')}"
    doing = f"assists Work {action.work}" if action.work else "fights Corruption"
    return f"{doing} with {numbers.title(action.attribute)} + {numbers.title(action.ability)}"


@register.inclusion_tag("crm_domains/map.html")
def domain_map(table: MandatePage, placing: bool = False) -> dict[str, Any]:
    drawn = {"atlas": atlas.atlas(table.view), "map": table.view.map}
    return drawn | {"game": table.game, "placing": placing}


@register.filter
def part_names(parts: list[numbers.Part]) -> list[str]:
    return [hiding.PART_NAMES[part] for part in parts]
