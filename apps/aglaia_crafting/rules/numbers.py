"""What no house rule changes. The figures that one can are in `house_rules`."""

from typing import Literal, get_args

Action = Literal["gather", "craft", "trade"]
Result = Literal["critical_failure", "failure", "success", "critical_success"]

ACTIONS: tuple[Action, ...] = get_args(Action)
DIE = 100  # so that a number of faces is a chance in percent
HARDEST_WORLD = 100
BANDS = 4  # of quality, by which a world's materials are named


def half(number: int) -> int:
    """Halves round up, everywhere."""
    return -(-number // 2)
