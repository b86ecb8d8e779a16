"""House rules that are announced at once, and come into force with the next turn."""

from typing import Any

from pydantic import BaseModel


class UnderHouseRules(BaseModel):
    """A base for such a game's state, which narrows both fields to its own type."""

    house_rules: Any
    coming_rules: Any = None

    def adopt_coming_rules(self) -> None:
        self.house_rules, self.coming_rules = self.coming_rules or self.house_rules, None
