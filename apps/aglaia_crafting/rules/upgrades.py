"""Bringing a stored state up to date, one version at a time."""

from typing import Any

from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.themes import propose_worlds
from apps.engine.ids import Thing, id_from, pin
from apps.engine.text import fold
from apps.engine.wording import about_old_prose

Stored = dict[str, Any]


def _to_2(stored: Stored) -> Stored:
    crew = [each | {"standing_order": None} for each in stored["creators"]]
    return stored | {"creators": crew, "coming_rules": None}


def _with_ids(lots: list[Stored]) -> list[Stored]:
    ids: list[str] = []
    for lot in lots:
        ids.append(id_from((fold(lot["kind"]), lot["influence"], lot["crafted"]), unlike=ids))
    return [lot | {"id": made} for lot, made in zip(lots, ids, strict=True)]


def _creator_to_3(creator: Stored) -> Stored:
    lots = _with_ids(creator["inventory"])
    pins = {lot["name"]: pin(Thing(lot["id"], lot["name"])) for lot in lots}

    def pinned(order: Stored) -> Stored:
        goods = {pins.get(name, name): count for name, count in order["goods"].items()}
        return order | {"goods": goods, "story": about_old_prose(creator["seat"], order["text"])}

    orders = {name: pinned(creator[name]) for name in ("order", "standing_order") if creator[name]}
    chart = creator["standing_by_turn"]
    charted = [*chart[:-1], creator["standing"]] if chart else []
    return creator | orders | {"inventory": lots, "standing_by_turn": charted}


def _to_3(stored: Stored) -> Stored:
    seats = {each["name"]: each["seat"] for each in stored["creators"]}
    coming = propose_worlds(
        HouseRules(), route_seed=stored["route_seed"], cycle=stored["cycle"] + 1
    )
    return stored | {
        "creators": list(map(_creator_to_3, stored["creators"])),
        "stays": [3] * (stored["world"] - 1),
        "storage": _with_ids(stored["storage"]),
        "claimed_by": {item: seats.get(name, "") for item, name in stored["claimed_by"].items()},
        "coming_worlds": [each.model_dump() for each in coming if stored["phase"] == "ended"],
    }


UPGRADES = {1: _to_2, 2: _to_3}
