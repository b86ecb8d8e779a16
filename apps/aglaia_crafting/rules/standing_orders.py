"""Standing orders: given for a creator who gave none, or whose own was sent back for good."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.moves import own_creator
from apps.aglaia_crafting.rules.orders import bores_the_ship, describe_order, standing_key
from apps.aglaia_crafting.rules.state import Creator, Order, State
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.ids import pin
from apps.engine.moves import Move
from apps.engine.protocol import copied


class DropStandingOrder(Move):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = own_creator(state, context)
        if creator.standing_order is None:
            raise Refusal("You have no standing order.", Rule.STANDING_ORDERS)
        creator.standing_order = None
        text = f"{creator.name} drops their standing order."
        yield Event(kind="drop_standing_order", text=text, settles=(standing_key(creator),))


def can_follow(creator: Creator, order: Order, rules: HouseRules) -> bool:
    held = {pin(lot): lot.count for lot in creator.inventory}
    stocked = all(held.get(lot, 0) >= count for lot, count in order.goods.items())
    return stocked and not bores_the_ship(creator, order, rules)


def describe_standing_order(creator: Creator, rules: HouseRules) -> str:
    """What it would come to as things are."""
    order = creator.standing_order
    if order is None or can_follow(creator, order, rules):
        return describe_order(order) if order else ""
    return f"gather, being unable to {describe_order(order)}"


def _follow(state: State, creator: Creator) -> Iterator[Event]:
    """One that cannot be followed, for want of goods or as the ship is bored, is a plain gather."""
    order = creator.standing_order
    if order is None or not creator.is_aboard:
        return
    fits = can_follow(creator, order, state.house_rules)
    creator.order = copied(order) if fits else Order(action="gather", skill="gather")
    creator.order.by_standing = True
    state.orders_given += 1
    how = "By standing order" if fits else "As their standing order cannot be followed"
    text = f"{how}, {creator.name} will {describe_order(creator.order)}."
    yield Event(kind="standing_order", text=text, rule=Rule.STANDING_ORDERS)


def for_the_silent(state: State) -> Iterator[Event]:
    for creator in (each for each in state.creators if each.order is None):
        yield from _follow(state, creator)


def for_those_sent_back(state: State) -> Iterator[Event]:
    for creator in (each for each in state.creators if each.order and each.order.returned):
        yield from _follow(state, creator)
