"""What the rule pages print: the rules' own figures, and examples that the rules have played."""

from functools import cache
from typing import Any

from apps.aglaia_crafting.rules import numbers
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.ruleset import Aglaia
from apps.aglaia_crafting.rules.state import State
from apps.engine.calendars import describe_days
from apps.engine.desk import RETURNED_ORDER_HOURS
from apps.engine.events import Card
from apps.engine.rehearsal import Rehearsal


def _played(kind: str, move: str, dice: list[int], modifier: int = 0, **order: Any) -> Card:
    game = Rehearsal(Aglaia(), ["player"])
    game.do("player", "create_creator", name=f"The {kind}", type=kind)
    game.do("gm", "start")
    game.do("gm", "edit_world", world=1, name="this world", theme="forest")
    game.do("gm", "grant_item", to="player", name="pelt", count=3, influence=21, reason="Example")
    game.do("player", move, **order)
    game.do("gm", "set_difficulty", creator="player", modifier=modifier)
    game.do("gm", "roll_turn", dice=dice)
    return game.do("gm", "post_turn")[0].cards[0]


@cache
def _examples() -> dict[str, Card]:
    cloak = {"item": "cloak", "skill": "tailoring", "using": {"pelt": 3}}
    return {
        "gather": _played("gatherer", "gather", [45, 30, 80]),
        "search": _played("peasant", "gather", [65], modifier=-10, search="silver"),
        "craft": _played("crafter", "craft", [37, 77, 83], 0, **cloak),
        "trade": _played("trader", "trade", [78, 64, 25], offer={"pelt": 3}),
        "fumble": _played("trader", "craft", [14], 0, **cloak),
    }


def facts(state: State) -> dict[str, Any]:
    rules = state.house_rules
    return {
        "n": numbers,
        "turns_per_cycle": rules.worlds_per_cycle * rules.turns_per_world,
        "tests": list(map(str, rules.equipment_tests)),
        "types": list(rules.types.items()),
        "returned_order_hours": RETURNED_ORDER_HOURS,
        "house": state.house_rules,
        "lock_days": describe_days(state.house_rules.lock_days),
        "default": HouseRules(),
        "default_lock_days": describe_days(HouseRules().lock_days),
        "examples": _examples,
    }
