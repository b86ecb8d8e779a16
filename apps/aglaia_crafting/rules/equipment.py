"""Equipment: bought with influence, one track for each main action."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.moves import sub_actor
from apps.aglaia_crafting.rules.numbers import Action
from apps.aglaia_crafting.rules.state import Creator, State
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import Prose, counted, figure


def awaits_test(creator: Creator, action: Action, rules: HouseRules) -> bool:
    level = creator.equipment[action]
    return level in rules.equipment_tests and creator.tests_passed[action] < level


def levels_on_sale(creator: Creator, action: Action, rules: HouseRules) -> int:
    """How many levels lie before the next test, or the top."""
    level = creator.equipment[action]
    ahead = (test for test in rules.equipment_tests if level <= test > creator.tests_passed[action])
    return max(min([rules.top_equipment_level, *ahead]) - level, 0)


def why_not_buy(creator: Creator, action: Action, levels: int, rules: HouseRules) -> Refusal | None:
    level, on_sale = creator.equipment[action], levels_on_sale(creator, action, rules)
    if level >= rules.top_equipment_level:
        text = f"Your {action} equipment is at level {level}, the top."
    elif awaits_test(creator, action, rules):
        text = f"At level {level}, succeed at a {action} order declared as the test to buy more."
    elif levels > on_sale:
        text = (
            f"You can buy at most {counted(on_sale, 'level')} now, which takes your {action} "
            f"equipment to level {level + on_sale}."
        )
    elif (price := levels * rules.equipment_price) > creator.influence:
        text = (
            f"It takes {price:,} influence to buy {counted(levels, 'level')}, "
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
        creator, rules = sub_actor(state, context), state.house_rules
        if refusal := why_not_buy(creator, self.action, self.levels, rules):
            raise refusal
        price = self.levels * rules.equipment_price
        creator.influence -= price
        creator.equipment[self.action] += self.levels
        yield Event(
            kind="buy_equipment",
            text=f"{creator.name} pays {price:,} influence to raise their {self.action} "
            f"equipment to level {creator.equipment[self.action]}.",
            prose=self.text,
            in_character=True,
        )
