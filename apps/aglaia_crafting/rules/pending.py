"""The orders that creators are counting on."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import ORDER_FORM
from apps.aglaia_crafting.rules.orders import describe_order, order_key, standing_key
from apps.aglaia_crafting.rules.standing_orders import can_follow
from apps.aglaia_crafting.rules.state import State
from apps.engine.audiences import only
from apps.engine.pending import Pending


def pending(state: State) -> Iterator[Pending]:
    for creator in state.creators:
        owner, whose, order = only(creator.seat), f"{creator.name}'s", creator.order
        if order and not order.by_standing:
            gone = f"{whose} order to {describe_order(order)} no longer stands."
            yield Pending(order_key(creator), owner, gone, page=ORDER_FORM)
        if standing := creator.standing_order:
            what = f"{whose} standing order to {describe_order(standing)}"
            unable = f"{what} cannot be followed as things are, so they would simply gather."
            trouble = (
                ""
                if can_follow(creator, standing, state.house_rules) or not creator.is_aboard
                else unable
            )
            yield Pending(standing_key(creator), owner, f"{what} has ended.", trouble, ORDER_FORM)
