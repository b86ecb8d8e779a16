"""All that a group may change for one game. The rule pages print these."""

from datetime import time
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.numbers import ACTIONS, DIE, HARDEST_WORLD, Action
from apps.engine.calendars import WEEK, WallTime, Weekday
from apps.engine.desk import LONGEST_WAIT_HOURS
from apps.engine.events import Refusal
from apps.engine.house_rules import merged, ranged
from apps.engine.moves import Amount, Arguments
from apps.engine.text import Name, fold, listed

MOST_TYPES, MOST_WORLDS = 12, 24
TALENTS: dict[str, dict[Action, int]] = {
    "gatherer": {"gather": 20, "craft": -10, "trade": -10},
    "crafter": {"gather": -30, "craft": 20, "trade": -30},
    "trader": {"gather": -10, "craft": -10, "trade": 20},
    "peasant": {"gather": 0, "craft": 0, "trade": 0},
}
Talent = Annotated[int, Field(strict=True, ge=-DIE, le=DIE)]
Level = Annotated[int, Field(strict=True, ge=1, le=200)]


class HouseRules(Arguments):
    lock_time: WallTime = time(20, 0)
    lock_days: tuple[Weekday, ...] = Field(default=WEEK, min_length=1)
    # None: the site never posts by itself.
    post_after_hours: int | None = Field(default=12, strict=True, ge=1, le=LONGEST_WAIT_HOURS)
    stock_name: Name = "scrap"
    stock_count: Amount = 10
    stock_influence: Amount = 10

    worlds_per_cycle: int = ranged(10, 1, MOST_WORLDS, "Worlds in a cycle")
    turns_per_world: int = ranged(3, 1, 10, "Turns at each world")
    world_difficulty: int = ranged(10, 0, HARDEST_WORLD, "A world's difficulty")
    shortest_turn_hours: int = ranged(12, 1, 168, "Fewest hours in a turn")
    highest_critical_failure: int = ranged(10, -100, 300, "Highest critical failure")
    highest_failure: int = ranged(50, -100, 300, "Highest failure")
    highest_success: int = ranged(90, -100, 300, "Highest plain success")
    largest_modifier: int = ranged(100, 0, 500, "The GM's largest modifier")
    critical_multiplier: int = ranged(2, 1, 10, "A critical multiplies by")
    haggle_base: int = ranged(50, 0, 500, "Percent paid before haggling")
    xp_per_level: int = ranged(100, 1, 10_000, "Experience for a level")
    top_skill_level: int = ranged(40, 0, 200, "Top skill level")
    equipment_price: int = ranged(250, 1, 100_000, "Price of an equipment level")
    top_equipment_level: int = ranged(50, 0, 200, "Top equipment level")
    slots: int = ranged(10, 1, 50, "Slots in an inventory")
    failures_before_boredom: int = ranged(2, 1, 50, "Failures that bore the ship")
    equipment_tests: tuple[Level, ...] = Field(
        default=(10, 20, 30, 40), max_length=20, title="Equipment levels with a test"
    )
    talents: dict[Name, dict[Action, Talent]] = Field(
        default=TALENTS,
        max_length=MOST_TYPES,
        title="Talents",
        description="To drop a type that you added, and that nobody plays, empty its boxes.",
    )

    @field_validator("talents", mode="before")
    @classmethod
    def _over_the_usual(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if any("." in str(kind) for kind in given):
            raise ValueError("The name of a type cannot have a full stop in it")
        table = merged(TALENTS, {str(kind).lower(): talent for kind, talent in given.items()})
        return {kind: merged(dict.fromkeys(ACTIONS, 0), talent) for kind, talent in table.items()}

    @field_validator("equipment_tests")
    @classmethod
    def _in_order(cls, levels: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(set(levels)))

    @model_validator(mode="after")
    def _results_are_in_order(self) -> Self:
        if not self.highest_critical_failure < self.highest_failure < self.highest_success:
            raise ValueError("The highest critical failure, failure and success must rise in turn")
        return self

    @property
    def types(self) -> dict[str, dict[Action, int]]:
        """The talents in order, which storing them loses."""
        usual = [kind for kind in TALENTS if kind in self.talents]
        kinds = [*usual, *sorted(self.talents.keys() - set(usual))]
        return {kind: {action: self.talents[kind][action] for action in ACTIONS} for kind in kinds}

    def type_called(self, given: str) -> str:
        for kind in self.talents:
            if fold(kind) == fold(given):
                return kind
        raise Refusal(f"The types of creator are {listed(list(self.types))}.", Rule.CREATORS)
