"""Every fixed figure of the Mandate. The rule pages print these, so the two cannot disagree."""

from typing import Literal, get_args

Trait = Literal["military", "power", "quality", "magnitude", "corruption"]
Attribute = Literal[
    "strength", "dexterity", "stamina", "charisma", "manipulation", "appearance",
    "perception", "intelligence", "wits",
]  # fmt: skip
Ability = Literal[
    "archery", "athletics", "awareness", "bureaucracy", "craft", "dodge", "integrity",
    "investigation", "larceny", "linguistics", "lore", "martial_arts", "medicine", "melee",
    "occult", "performance", "presence", "resistance", "ride", "sail", "socialize", "stealth",
    "survival", "thrown", "war",
]  # fmt: skip
TRAITS: tuple[Trait, ...] = get_args(Trait)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
ABILITIES: tuple[Ability, ...] = get_args(Ability)

TOP_TRAIT = 10
TOP_SCORE = 10
POINTS_PER_BACKGROUND = 3
MOST_BACKGROUNDS = 12

DIE = 10
SUCCESSES = {7: 1, 8: 1, 9: 1, 10: 2}
LARGEST_STUNT = 3

TALENTS_PER_POWER = 10
CORRUPTION_UPKEEP = 2
TRADE_PER_CORRUPTION_DIE = 5
MOST_TALENTS_ON_A_WORK = 500

# Added to a Leader's difficulty.
ABILITY_PENALTY: dict[Ability, int] = {
    "bureaucracy": 0, "socialize": 0,
    "war": 1, "performance": 1, "lore": 1,
    "occult": 2, "craft": 2, "presence": 2,
    "melee": 5, "dodge": 5, "athletics": 5,
}  # fmt: skip
OTHER_ABILITY_PENALTY = 3
PENALTY_NEEDING_EXPLANATION = 2

GRADES = ("Normal", "Fine", "Exceptional", "Perfect")
DRAGON_WORKS = ((3, 3), (5, 5), (8, 10))  # difficulty and need, to each grade above Normal
CHEAPEST_PURCHASE = 4

DRAGONS_BY_MILITARY = (1, 5, 10, 30, 100, 250, 500, 1000, 2500, 5000)
TROOPS_PER_DRAGON = 500
DRAGONS_PER_LEGION = 10
ARMY_MAGNITUDES = (1, 10, 75, 150, 300, 650, 1250, 2500, 5000, 10_000)  # then by doubling
ARMY_NAMES = {
    0: "Solo",
    1: "Fang",
    2: "Scale",
    3: "Talon",
    4: "Wing",
    5: "Dragon",
    8: "Legion",
    9: "Field force",
}
GEAR_VALUES = {-1: 1, 0: 2, 1: 4, 2: 5}  # Resources, by steps of army Magnitude given up
NATIONS = (
    "a village or a city block", "a town or a tribe", "a large town or a major tribe",
    "a city or a tribal alliance", "a city-state", "a territory or a major city-state",
    "a nation or a region", "a large nation", "an empire", "a colossal empire",
)  # fmt: skip
LIFESTYLES = (2, 3, 4, 4, 5)  # Resources, by how far Quality exceeds Magnitude
REBELLION_GAP = 3


def lowest(trait: Trait) -> int:
    return 0 if trait == "corruption" else 1


def penalty(ability: Ability) -> int:
    return ABILITY_PENALTY.get(ability, OTHER_ABILITY_PENALTY)


def purchase_difficulty(resources: int) -> int:
    return 1 if resources == CHEAPEST_PURCHASE else 3 * (resources - CHEAPEST_PURCHASE)


def title(name: str) -> str:
    return name.replace("_", " ").title()
