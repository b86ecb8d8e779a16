"""The decay of pawns before an Epoch, one roll at a time."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import world
from apps.elemental_oblivion.rules.elements import ELEMENTS, Element, count, is_even, swap
from apps.elemental_oblivion.rules.state import Mage, State
from apps.engine.dice import Dice
from apps.engine.wording import named


def rebalance(state: State, dice: Dice) -> Iterator[str]:
    while not is_even(world.totals(state)):
        for element in ELEMENTS:
            # The sort is stable, so Mages who hold as many go by seniority.
            held = [(count(mage.pawns)[element], mage) for mage in state.active]
            for pawns, mage in sorted(held, key=lambda each: -each[0]):
                for _ in range(pawns):
                    yield from _try_one(state, mage, element, dice)


def _try_one(state: State, mage: Mage, element: Element, dice: Dice) -> Iterator[str]:
    totals = world.totals(state)
    everything, pawn = sum(totals.values()), f"{named(mage.seat)}'s {element.title()} pawn"
    # Rounded up, or an excess of less than one could never decay.
    excess = totals[element] - everything // len(ELEMENTS)
    if is_even(totals) or totals[element] * len(ELEMENTS) <= everything:
        return
    roll = dice.roll(
        sides=totals[element], label=f"{pawn} decays on {excess} or less", seat=mage.seat
    )
    if roll.faces[0] > excess:
        return
    rare = [each for each in ELEMENTS if totals[each] * len(ELEMENTS) < everything]
    face = 1
    if len(rare) > 1:
        options = " or ".join(each.title() for each in rare)
        label = f"{pawn} becomes {options}"
        (face,) = dice.roll(sides=len(rare), label=label, seat=mage.seat).faces
    mage.pawns = swap(mage.pawns, give=element, take=rare[face - 1])
    fell = f"{roll.faces[0]} on a d{totals[element]}"
    yield f"{pawn} decays to {rare[face - 1].title()}, with {fell} (number {roll.number} in Rolls)."
