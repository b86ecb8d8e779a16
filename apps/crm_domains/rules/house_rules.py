"""All that a group may change for one game. The rule pages print these."""

from datetime import time
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationInfo, field_validator

from apps.crm_domains.rules.numbers import CHEAPEST_PURCHASE, TOP_TRAIT, Ability
from apps.engine.calendars import WallTime, Weekday
from apps.engine.desk import LONGEST_WAIT_HOURS
from apps.engine.house_rules import merged, ranged
from apps.engine.moves import Arguments

MOST_BACKGROUNDS, LARGEST_STUNT = 30, 10  # that any group may allow
Small = Annotated[int, Field(strict=True, ge=0, le=20)]
Size = Annotated[int, Field(strict=True, ge=1, le=100_000)]
Figure = Annotated[int, Field(strict=True, ge=0, le=100)]

ABILITY_PENALTY: dict[Ability, int] = {
    "bureaucracy": 0, "socialize": 0,
    "war": 1, "performance": 1, "lore": 1,
    "occult": 2, "craft": 2, "presence": 2,
    "melee": 5, "dodge": 5, "athletics": 5,
}  # fmt: skip
Better = Literal["fine", "exceptional", "perfect"]
DRAGON_WORKS: dict[Better, dict[Literal["difficulty", "need"], int]] = {
    "fine": {"difficulty": 3, "need": 3},
    "exceptional": {"difficulty": 5, "need": 5},
    "perfect": {"difficulty": 8, "need": 10},
}


def _list(usual: tuple[int, ...], title: str, description: str, *, shortest: int = 0) -> Any:
    return Field(
        default=usual,
        min_length=shortest or len(usual),
        max_length=TOP_TRAIT if shortest else len(usual),
        title=title,
        description=description,
    )


class HouseRules(Arguments):
    quality_resists_corruption: bool = False
    lock_day: int = Field(default=1, strict=True, ge=1, le=28)
    lock_days: tuple[Weekday, ...] = ()  # if any, seasons are weekly and `lock_day` is unused
    lock_time: WallTime = time(0, 0)
    shortest_days: int = Field(default=7, strict=True, ge=1, le=28)
    post_after_hours: int | None = Field(default=72, strict=True, ge=1, le=LONGEST_WAIT_HOURS)

    points_per_background: int = ranged(3, 0, 10, "Points for a background")
    most_backgrounds: int = ranged(12, 0, MOST_BACKGROUNDS, "Most backgrounds")
    talents_per_power: int = ranged(10, 1, 50, "Talents for a point of Power")
    corruption_upkeep: int = ranged(2, 0, 20, "Upkeep for a point of Corruption")
    trade_per_corruption_die: int = ranged(5, 1, 100, "Trade for a die of temptation")
    purchase_step: int = ranged(3, 1, 20, "A purchase's difficulty, by step")
    largest_stunt: int = ranged(3, 0, LARGEST_STUNT, "Largest stunt")
    other_ability_penalty: int = ranged(3, 0, 20, "Penalty for any other Ability")
    penalty_needing_explanation: int = ranged(2, 0, 21, "Penalty that needs explaining")
    troops_per_dragon: int = ranged(500, 1, 10_000, "Soldiers in a Dragon")
    dragons_per_legion: int = ranged(10, 1, 100, "Dragons in a Legion")
    rebellion_gap: int = ranged(3, 1, TOP_TRAIT, "Discontent that warns of rebellion")
    dragons_by_military: tuple[Size, ...] = _list(
        (1, 5, 10, 30, 100, 250, 500, 1000, 2500, 5000), "Dragons by Military", "From Military 1."
    )
    army_magnitudes: tuple[Size, ...] = _list(
        (1, 10, 75, 150, 300, 650, 1250, 2500, 5000, 10_000),
        "Most members by army Magnitude",
        "From Magnitude 0, and then by doubling.",
    )
    gear_values: tuple[Small, ...] = _list(
        (1, 2, 4, 5), "Gear's Resources", "Cheap, usual, and for one and two steps given up."
    )
    lifestyles: tuple[Small, ...] = _list(
        (2, 3, 4, 4, 5), "The people's Resources", "By Quality above Magnitude, from 0.", shortest=1
    )
    ability_penalty: dict[Ability, Small] = Field(
        default=ABILITY_PENALTY,
        title="Penalty for an Ability",
        description="Added to a Leader's difficulty. One with no figure counts as any other.",
    )
    dragon_works: dict[Better, dict[Literal["difficulty", "need"], Figure]] = Field(
        default=DRAGON_WORKS, title="Training or equipping a Dragon"
    )

    @field_validator("ability_penalty", "dragon_works", mode="before")
    @classmethod
    def _over_the_usual(cls, given: Any, info: ValidationInfo) -> Any:
        usual = cls.model_fields[info.field_name or ""].default
        return merged(usual, merged(usual, given))  # so an entry that is taken out comes back

    @field_validator("dragon_works")
    @classmethod
    def _take_some_work(cls, table: dict[str, dict[str, int]]) -> dict[str, dict[str, int]]:
        if not all(terms["need"] for terms in table.values()):
            raise ValueError("Each grade needs at least one success")
        return table

    @field_validator("dragons_by_military", "army_magnitudes", "gear_values", "lifestyles")
    @classmethod
    def _never_fall(cls, figures: tuple[int, ...]) -> tuple[int, ...]:
        if any(before > after for before, after in pairwise(figures)):
            raise ValueError("No figure in the list can be lower than the one before it")
        return figures

    def penalty(self, ability: Ability) -> int:
        return self.ability_penalty.get(ability, self.other_ability_penalty)

    def purchase_difficulty(self, resources: int) -> int:
        return max(self.purchase_step * (resources - CHEAPEST_PURCHASE), 1)

    def dragon_work(self, grade: int) -> tuple[int, int]:
        """The difficulty and the need of raising a Dragon from this many grades above Normal."""
        terms = self.dragon_works[list(DRAGON_WORKS)[min(grade, len(DRAGON_WORKS) - 1)]]
        return terms["difficulty"], terms["need"]

    def gear_value(self, steps: int) -> int:
        return self.gear_values[steps + 1]

    def most_members(self, magnitude: int) -> int:
        table = self.army_magnitudes
        return table[min(magnitude, len(table) - 1)] << max(magnitude - len(table) + 1, 0)
