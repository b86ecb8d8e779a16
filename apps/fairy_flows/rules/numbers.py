"""The fixed figures of the game, and what each kind of character is good at."""

from dataclasses import dataclass
from typing import Literal

DIFFICULTY = 20
UNWIELDY = -3  # diodes, slowing and flows, for all but their specialists
USUAL_PRAXIS, TOP_PRAXIS = 2, 5
BURN_DIE = 10
DREAMLIKE_MIST = 5
MOST_MEMBERS, MOST_LINKS, MOST_TOKENS = 24, 60, 999

Sort = Literal["power", "mist"]
SORTS: dict[Sort, str] = {"power": "power", "mist": "Mist"}
BURNS: dict[Sort, tuple[str, ...]] = {
    "power": ("injured", "transformed", "dazed"),
    "mist": ("unreal", "dreaming", "changed in spirit"),
}

Kind = Literal[
    "spark_sprite",
    "darkness_sprite",
    "nicknob",
    "summerkin",
    "firework",
    "trickle_fey",
    "watch_fey",
    "other_fairy",
    "mortal",
    "creature",
]


@dataclass(frozen=True)
class Nature:
    title: str
    specialty: str = "No specialty."


KINDS: dict[Kind, Nature] = {
    "spark_sprite": Nature("Spark sprite", "Brings power tokens. Never burns."),
    "darkness_sprite": Nature("Darkness sprite", "Brings Mist tokens. Never burns."),
    "nicknob": Nature("Nicknob", "Moves tokens, and rolls on a flow with no penalty. Never burns."),
    "summerkin": Nature("Summerkin", "Rolls on a flow with no penalty."),
    "firework": Nature("Firework", "Rolls on a flow with no penalty."),
    "trickle_fey": Nature(
        "Trickle-fey", "Sure of slow connections, and slows fast ones with no penalty."
    ),
    "watch_fey": Nature("Watch-fey", "Makes diodes with no penalty."),
    "other_fairy": Nature("Other fairy"),
    "mortal": Nature("Mortal"),
    "creature": Nature("Creature"),
}
SPRITES: tuple[Kind, ...] = ("spark_sprite", "darkness_sprite", "nicknob")
FLOW_WISE: tuple[Kind, ...] = ("nicknob", "summerkin", "firework")
SOURCES: dict[Kind, Sort] = {"spark_sprite": "power", "darkness_sprite": "mist"}
