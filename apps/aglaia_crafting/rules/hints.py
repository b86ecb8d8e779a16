"""What the simulation's players try."""

from collections.abc import Sequence
from random import Random
from typing import Any

from apps.aglaia_crafting.rules.holds import STORAGE
from apps.aglaia_crafting.rules.state import State
from apps.aglaia_crafting.rules.themes import THEMES
from apps.engine.audiences import SeatId

CRAFTS, WARES = ["brewing", "Brewing", "weaving"], ["cloak", "ale", "Rock", "scrap"]


def hints(state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
    own = state.creator_of(seat)
    other = pick.choice(state.creators) if state.creators else None
    held = own.inventory if own else []
    goods = [{lot.name: pick.randint(1, lot.count)} for lot in held]
    return {
        "move": ["gather", "craft", "trade", "lock_turn"] if state.phase == "orders" else [],
        "creator": [other.seat] if other else [],
        "holder": [other.seat] if other else [STORAGE],
        "grant_item.to": [STORAGE, *(each.seat for each in state.creators)],
        "item": [lot.name for lot in held],
        "claim.item": [lot.name for lot in state.storage],
        "remove_item.item": [lot.name for lot in other.inventory] if other else [],
        "craft.item": WARES,
        "grant_item.name": WARES,
        "name_find.name": WARES,
        "search": WARES,
        "skill": CRAFTS,
        "rename_skill.to": CRAFTS,
        "using": goods,
        "offer": goods,
        "count": [1, 1, 2, 3],
        "influence": [5, 90, 600],
        "modifier": [-100, -20, 0, 20, 100],
        "type": list(state.house_rules.types),
        "world": [1, state.world, len(state.chart)],
        "finds": [[["grit", "moss"], [], ["jet"], []]],
        "wares": [[[], ["fan"], [], ["crown"]]],
        "theme": sorted(THEMES),
        "test": [False, False, True],
    }
