"""What the rule pages print: the rules' own figures, and a season that the rules have played."""

from collections import defaultdict
from functools import cache
from typing import Any

from apps.crm_domains.rules import numbers, pools
from apps.crm_domains.rules.house_rules import HouseRules
from apps.crm_domains.rules.ruleset import Mandate
from apps.crm_domains.rules.state import State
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
    rules, by_penalty = state.house_rules, defaultdict(list)
    for penalty, ability in sorted((n, ability) for ability, n in rules.ability_penalty.items()):
        by_penalty[penalty].append(numbers.title(ability))
    return {
        "n": numbers,
        "house": state.house_rules,
        "pace": Mandate().pace(state),
        "default": HouseRules(),
        "default_pace": Mandate().pace(State(house_rules=HouseRules())),
        "returned_order_hours": RETURNED_ORDER_HOURS,
        "penalties": dict(by_penalty),
        "one_success": {
            dice: f"{float(pools.chances(dice, difficulty=0, most=1)[1]):.2%}"
            for dice in (1, 2, 3, 5, 10)
        },
        "grades": [(grade, rules.dragon_work(n)) for n, grade in enumerate(numbers.GRADES[1:])],
        "purchases": {level: rules.purchase_difficulty(level) for level in range(4, 8)},
        "sizes": zip(numbers.NATIONS, rules.dragons_by_military, strict=True),
        "armies": [(m, rules.most_members(m), numbers.ARMY_NAMES.get(m, "")) for m in range(11)],
        "example": _example,
    }
