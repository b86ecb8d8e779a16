"""Every fixed figure of Aglaia. The rule pages print these, so the two cannot disagree."""

from typing import Literal, get_args

Action = Literal["gather", "craft", "trade"]
CreatorType = Literal["gatherer", "crafter", "trader", "peasant"]
Result = Literal["critical_failure", "failure", "success", "critical_success"]

ACTIONS: tuple[Action, ...] = get_args(Action)

WORLDS_PER_CYCLE = 10
TURNS_PER_WORLD = 3
WORLD_DIFFICULTY = 10
SHORTEST_TURN_HOURS = 12

DIE = 100
TALENTS: dict[CreatorType, dict[Action, int]] = {
    "gatherer": {"gather": 20, "craft": -10, "trade": -10},
    "crafter": {"gather": -30, "craft": 20, "trade": -30},
    "trader": {"gather": -10, "craft": -10, "trade": 20},
    "peasant": {"gather": 0, "craft": 0, "trade": 0},
}
HIGHEST_CRITICAL_FAILURE = 10
HIGHEST_FAILURE = 50
HIGHEST_SUCCESS = 90
LARGEST_MODIFIER = 100
CRITICAL_MULTIPLIER = 2
HAGGLE_BASE = 50

XP_PER_LEVEL = 100
TOP_SKILL_LEVEL = 40

EQUIPMENT_PRICE = 250
TOP_EQUIPMENT_LEVEL = 50
EQUIPMENT_TESTS = (10, 20, 30, 40)

SLOTS = 10
FAILURES_BEFORE_BOREDOM = 2


def half(number: int) -> int:
    """Halves round up, everywhere."""
    return -(-number // 2)
