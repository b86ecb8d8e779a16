"""The pieces of the board, each with what the rules would allow its viewer just now."""

from itertools import accumulate
from typing import Any

from django import template

from apps.aglaia_crafting.page_types import AglaiaPage
from apps.aglaia_crafting.rules import attempt, equipment
from apps.aglaia_crafting.rules.holds import inventory
from apps.aglaia_crafting.rules.moves import why_not_sub_action
from apps.aglaia_crafting.rules.odds import Odds
from apps.aglaia_crafting.rules.results import TONES
from apps.aglaia_crafting.rules.state import Creator
from apps.aglaia_crafting.rules.view import CreatorView, View
from apps.engine.events import Refusal

register = template.Library()
register.filter("result_label", attempt.result_label)
register.filter("tone", lambda result: TONES[result])


def _acting(table: AglaiaPage, seat: str | None) -> tuple[Creator | None, Refusal | None]:
    """The viewer's creator if it is at `seat` and may take sub actions, or else why not."""
    creator = table.state.creator_of(seat) if table.may_play and seat == table.viewer.seat else None
    why_not = creator and why_not_sub_action(table.state, creator)
    return (None, why_not) if why_not else (creator, None)


@register.simple_tag(takes_context=True)
def my_creator(context: template.Context) -> CreatorView | None:
    view: View = context["table"].view
    return view.creators.get(context["table"].viewer.seat)


@register.inclusion_tag("aglaia_crafting/voyage.html")
def voyage(table: AglaiaPage) -> dict[str, Any]:
    view, stops = table.view, []
    turns = max(table.state.house_rules.turns_per_world, view.turn)
    for number, world in view.worlds.items():
        here = number == view.world and view.phase not in ("waiting", "ended")
        past = number < view.world or view.phase == "ended"
        stops.append(
            {
                "world": world,
                "x": 20 + (number - 1) * 35,
                "y": 30 if number % 2 else 46,
                "status": "here" if here else "past" if past else "ahead",
            }
        )
    gap = min(9, 36 // turns)
    pips = [
        (round((turn - (turns + 1) / 2) * gap), turn <= view.turn) for turn in range(1, turns + 1)
    ]
    return {"view": view, "stops": stops, "pips": pips, "width": max(355, 5 + 35 * len(stops))}


@register.inclusion_tag("aglaia_crafting/inventory.html")
def slots(table: AglaiaPage, creator: CreatorView, actions: bool = True) -> dict[str, Any]:
    acting, why_not = _acting(table, creator.seat) if actions else (None, None)
    return {
        "table": table,
        "lots": creator.inventory.values(),
        "empty": range(creator.free_slots),
        "may_act": acting is not None,
        "why_not": why_not,
    }


@register.inclusion_tag("aglaia_crafting/equipment.html")
def equipment_tracks(table: AglaiaPage, creator: CreatorView) -> dict[str, Any]:
    acting, _ = _acting(table, creator.seat)
    tracks = [
        {
            "action": action,
            "level": level,
            "why_not": acting and equipment.why_not_buy(acting, action, 1, table.state.house_rules),
        }
        for action, level in creator.equipment.items()
    ]
    return {"table": table, "tracks": tracks, "may_act": acting is not None}


@register.inclusion_tag("aglaia_crafting/storage.html", takes_context=True)
def group_storage(context: template.Context, back: str, most: int | None = None) -> dict[str, Any]:
    table: AglaiaPage = context["table"]
    acting, why_not = _acting(table, table.viewer.seat)
    lots = [
        {
            "lot": table.view.storage[lot.name],
            "fits": acting and inventory(acting).fits(lot, table.state.house_rules.slots),
        }
        for lot in table.state.storage
    ]
    return {
        "table": table,
        "csrf_token": context.get("csrf_token"),
        "lots": lots[:most],
        "more": len(lots) - len(lots[:most]),
        "may_act": acting is not None,
        "why_not": why_not,
        "back": back,
    }


@register.filter
def bands(odds: Odds) -> list[dict[str, object]]:
    starts = accumulate(odds.chances.values(), initial=0)
    return [
        {"result": result, "chance": chance, "start": start}
        for (result, chance), start in zip(odds.chances.items(), starts, strict=False)
    ]


@register.filter
def by_place(view: View) -> list[CreatorView]:
    return sorted(view.creators.values(), key=lambda creator: creator.place)
