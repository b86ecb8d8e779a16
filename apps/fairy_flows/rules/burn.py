"""Flowburn and Mistburn."""

from collections.abc import Iterator, Mapping

from apps.engine.context import Context
from apps.engine.events import Card, Term, Working
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.numbers import BURN_DIE, BURNS, SORTS, SPRITES, Sort
from apps.fairy_flows.rules.state import Burn, Character, HouseRules, Scene

NAMES: dict[Sort, str] = {"power": "Flowburn", "mist": "Mistburn"}


def risk(house: HouseRules, character: Character, tokens: int) -> int:
    """The highest face of the die that burns, or 0 if there is no roll."""
    return 0 if character.kind in SPRITES else min(max(tokens - house.burn_from + 1, 0), BURN_DIE)


def check(
    house: HouseRules,
    scene: Scene,
    character: Character,
    tokens: Mapping[Sort, int],
    context: Context,
) -> Iterator[Card]:
    for sort, word in SORTS.items():
        if not (highest := risk(house, character, tokens[sort])):
            continue
        label = f"{NAMES[sort]}: {character.name}"
        roll = context.dice.roll(sides=BURN_DIE, label=label, audience=scene.audience)
        terms, burn = (
            [Term(label=f"d{BURN_DIE}", value=roll.faces[0], operator="", roll=roll.number)],
            "",
        )
        line = (
            f"With {tokens[sort]} {word}, a roll of {highest} or less burns. The die shows "
            f"{roll.faces[0]}."
        )
        if roll.faces[0] <= highest:
            how = context.dice.roll(sides=len(BURNS[sort]), label=label, audience=scene.audience)
            burn = BURNS[sort][how.faces[0] - 1]
            character.burns.append(Burn(how=burn, scene=scene.number))
        yield Card(
            title=label,
            verdict=burn.capitalize() or "Unharmed",
            tone="disaster" if burn else "good",
            lines=(line,),
            workings=(
                Working(label="Rolled", terms=tuple(terms), total=roll.faces[0], rule=Rule.BURN),
            ),
        )
