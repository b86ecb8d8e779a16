"""What the rule pages print: the rules' own figures, and a season that the rules have played."""

from functools import cache
from typing import Any

from apps.crm_domains.rules import numbers, pools, realm
from apps.crm_domains.rules.ruleset import Mandate
from apps.crm_domains.rules.state import HouseRules, State
from apps.engine.desk import RETURNED_ORDER_HOURS
from apps.engine.events import Card
from apps.engine.rehearsal import Rehearsal


@cache
def _example() -> Card:
    game = Rehearsal(Mandate(), ["player"])
    leader = {
        "name": "The Reeve",
        "attributes": {"intelligence": 2},
        "abilities": {"bureaucracy": 2},
    }
    traits = {"power": 2, "quality": 2, "magnitude": 2}
    game.do("player", "apply", name="Millford", backgrounds=1, traits=traits, leader=leader)
    game.do("gm", "approve", domain="Millford")
    game.do("gm", "start")
    game.do(
        "player",
        "order",
        domain="Millford",
        works=[
            {"kind": "improve", "trait": t, "talents": n}
            for t, n in (("military", 3), ("magnitude", 8))
        ],
        leader={"action": "fight", "attribute": "intelligence", "ability": "bureaucracy"},
    )
    works = [7, 8, 1, 3, 9, 10, 7, 2, 2, 4, 8, 5, 6, 9, 3]
    game.do("gm", "roll_turn", dice=[7, 10, 2, 3, *works, 7, 10, 8])
    return game.do("gm", "post_turn")[0].cards[0]


def facts(state: State) -> dict[str, Any]:
    by_penalty: dict[int, list[str]] = {}
    for ability, penalty in numbers.ABILITY_PENALTY.items():
        by_penalty.setdefault(penalty, []).append(numbers.title(ability))
    return {
        "n": numbers,
        "house": state.house_rules,
        "pace": Mandate().pace(state),
        "default": HouseRules(),
        "default_pace": Mandate().pace(State(house_rules=HouseRules())),
        "returned_order_hours": RETURNED_ORDER_HOURS,
        "penalties": by_penalty,
        "one_success": {
            dice: f"{float(pools.chances(dice, difficulty=0, most=1)[1]):.2%}"
            for dice in (1, 2, 3, 5, 10)
        },
        "grades": zip(numbers.GRADES[1:], numbers.DRAGON_WORKS, strict=True),
        "purchases": {level: numbers.purchase_difficulty(level) for level in range(4, 8)},
        "sizes": zip(numbers.NATIONS, numbers.DRAGONS_BY_MILITARY, strict=True),
        "armies": [(m, realm.most_members(m), numbers.ARMY_NAMES.get(m, "")) for m in range(11)],
        "example": _example,
    }
