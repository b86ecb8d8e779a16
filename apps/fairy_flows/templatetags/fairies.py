from functools import lru_cache
from typing import Any

from django import template

from apps.fairy_flows.all_scenes import scene_at
from apps.fairy_flows.diagram import Diagram, draw
from apps.fairy_flows.page_types import FairyPage
from apps.fairy_flows.rules.magic import amounts
from apps.fairy_flows.rules.state import THE_GM, number_of
from apps.fairy_flows.rules.view import CharacterView, SceneView, View
from apps.fairy_flows.rules.web import Shape, Web
from apps.kit import Thread

register = template.Library()
register.filter(amounts)


@register.filter
def scene_in(table: FairyPage, thread: Thread) -> SceneView | None:
    return scene_at(table, number_of(thread.slug))


@lru_cache(maxsize=128)
def _drawn(web: str, mine: tuple[str, ...]) -> Diagram:
    """Routing its links takes a sixth of a page's time."""
    return draw(Web.model_validate_json(web), mine=mine)


@register.inclusion_tag("fairy_flows/diagram.html")
def diagram(scene: SceneView, view: View) -> dict[str, Any]:
    mine = tuple(name for name, character in view.characters.items() if character.mine)
    return {"diagram": _drawn(scene.web.model_dump_json(), mine)}


@register.filter
def asleep(scene: SceneView) -> set[int]:
    return Shape(scene.web).asleep


@register.filter
def is_unplayed(character: CharacterView, table: FairyPage) -> bool:
    return character.owner not in (THE_GM, *(seat.key for seat in table.members.present))
