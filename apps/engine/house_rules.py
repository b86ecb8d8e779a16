"""House rules that are announced at once, and come into force with the next turn."""

from typing import Any, TypeVar

from pydantic import BaseModel

from apps.engine.moves import Arguments
from apps.engine.protocol import Ruleset


class UnderHouseRules(BaseModel):
    """A state. Each ruleset narrows both fields to its own type."""

    house_rules: Any
    coming_rules: Any = None

    def adopt_coming_rules(self) -> None:
        self.house_rules, self.coming_rules = self.coming_rules or self.house_rules, None


StateT = TypeVar("StateT", bound=UnderHouseRules)


class HouseRuled(Ruleset[StateT]):
    def house_rules(self, state: StateT) -> Arguments:
        in_force: Arguments = state.house_rules
        return in_force

    def coming_house_rules(self, state: StateT) -> Arguments | None:
        coming: Arguments | None = state.coming_rules
        return coming
