"""Equipment: bought with influence, one track for each main action."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.moves import sub_actor
from apps.aglaia_crafting.rules.numbers import (
    EQUIPMENT_PRICE,
    EQUIPMENT_TESTS,
    TOP_EQUIPMENT_LEVEL,
    Action,
)
from apps.aglaia_crafting.rules.state import Creator, State
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import Prose, counted, figure


def awaits_test(creator: Creator, action: Action) -> bool:
    level = creator.equipment[action]
    return level in EQUIPMENT_TESTS and creator.tests_passed[action] < level


def levels_on_sale(creator: Creator, action: Action) -> int:
    """How many levels lie before the next test, or the top."""
    level = creator.equipment[action]
    ahead = (test for test in EQUIPMENT_TESTS if level <= test > creator.tests_passed[action])
    return next(ahead, TOP_EQUIPMENT_LEVEL) - level


def why_not_buy(creator: Creator, action: Action, levels: int) -> Refusal | None:
    level, on_sale = creator.equipment[action], levels_on_sale(creator, action)
    if level == TOP_EQUIPMENT_LEVEL:
        text = f"Your {action} equipment is at level {level}, the top."
    elif awaits_test(creator, action):
        text = f"At level {level}, succeed at a {action} order declared as the test to buy more."
    elif levels > on_sale:
        text = (
            f"You can buy at most {counted(on_sale, 'level')} now, which takes your {action} "
            f"equipment to level {level + on_sale}."
        )
    elif levels * EQUIPMENT_PRICE > creator.influence:
        text = (
            f"It takes {levels * EQUIPMENT_PRICE:,} influence to buy {counted(levels, 'level')}, "
            f"and you have {figure(creator.influence)}."
        )
    else:
        return None
    return Refusal(text, Rule.EQUIPMENT)


class BuyEquipment(Move):
    action: Action
    levels: Count = 1
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = sub_actor(state, context)
        if refusal := why_not_buy(creator, self.action, self.levels):
            raise refusal
        price = self.levels * EQUIPMENT_PRICE
        creator.influence -= price
        creator.equipment[self.action] += self.levels
        yield Event(
            kind="buy_equipment",
            text=f"{creator.name} pays {price:,} influence to raise their {self.action} "
            f"equipment to level {creator.equipment[self.action]}.",
            prose=self.text,
            in_character=True,
        )
