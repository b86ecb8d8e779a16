from typing import Any

from tests.fifth.tug.rules import SIDES, State


def facts(state: State) -> dict[str, Any]:
    return {"sides": SIDES, "length": state.house_rules.length}
