"""The Mandate's words, and the figures that no house rule changes. The rule pages print these."""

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
Part = Literal[Trait, "works", "army", "leader", "people"]  # of a sheet, that can be hidden
TRAITS: tuple[Trait, ...] = get_args(Trait)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
ABILITIES: tuple[Ability, ...] = get_args(Ability)
PARTS: tuple[Part, ...] = get_args(Part)

TOP_TRAIT = 10
TOP_SCORE = 10

DIE = 10
SUCCESSES = {7: 1, 8: 1, 9: 1, 10: 2}

MOST_TALENTS_ON_A_WORK = 500


GRADES = ("Normal", "Fine", "Exceptional", "Perfect")
CHEAPEST_PURCHASE = 4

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
NATIONS = (
    "a village or a city block", "a town or a tribe", "a large town or a major tribe",
    "a city or a tribal alliance", "a city-state", "a territory or a major city-state",
    "a nation or a region", "a large nation", "an empire", "a colossal empire",
)  # fmt: skip


def lowest(trait: Trait) -> int:
    return 0 if trait == "corruption" else 1


def title(name: str) -> str:
    return name.replace("_", " ").title()
