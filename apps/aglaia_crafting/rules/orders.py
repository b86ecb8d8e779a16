"""Main actions: one order a turn, which stands until it is replaced, returned or rolled."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import DESK_PAGE, Rule
from apps.aglaia_crafting.rules.attempt import known_skill
from apps.aglaia_crafting.rules.equipment import awaits_test
from apps.aglaia_crafting.rules.holds import describe_goods, inventory
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.moves import own_creator, why_not_act
from apps.aglaia_crafting.rules.state import Creator, Lot, Order, State
from apps.engine.audiences import GMS
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.ids import pin
from apps.engine.moves import Count, Move
from apps.engine.text import Line, Name, Prose, fold, signed


def order_key(creator: Creator) -> str:
    return f"order/{creator.seat}/"


def standing_key(creator: Creator) -> str:
    return f"standing/{creator.seat}/"


def why_not_order(state: State, creator: Creator) -> Refusal | None:
    if refusal := why_not_act(state, creator):
        return refusal
    if state.phase == "ended":
        return Refusal("The cycle is over. Wait for the GM to start the next.", Rule.CYCLE)
    returned = creator.order is not None and creator.order_in_hand is None
    if state.phase == "rolled" or (state.phase == "locked" and not returned):
        return Refusal("Orders are locked. They open again when the turn is posted.", Rule.LOCK)
    return None


def bored_of(creator: Creator, rules: HouseRules) -> str:
    """Rule of creation 5: the item that the ship will not try for again just now, if any."""
    return creator.failed_item if creator.failures >= rules.failures_before_boredom else ""


def bores_the_ship(creator: Creator, order: Order, rules: HouseRules) -> bool:
    return bool(order.item) and fold(order.item) == fold(bored_of(creator, rules))


def craft_skill(creator: Creator, name: str) -> str:
    if fold(name) in ("gather", "trade"):
        raise Refusal(
            f"“{name}” is not a craft. Name one, such as stoneworking or brewing.", Rule.SKILLS
        )
    return known_skill(creator, name) or name


def describe_order(order: Order) -> str:
    """Completes "Sarn will ..."."""
    if order.action == "gather":
        text = f"search for {order.item}" if order.item else "gather"
    elif order.action == "craft":
        text = f"craft {order.item} from {describe_goods(order.goods)}, by {order.skill}"
    else:
        text = f"trade {describe_goods(order.goods)}"
    return f"{text}, as an equipment test" if order.test else text


def _goods(creator: Creator, wanted: dict[str, int], rule: Rule) -> dict[str, int]:
    if not wanted:
        raise Refusal("Put in at least one item from your inventory.", rule)
    hold, goods = inventory(creator), Counter[str]()
    for given, count in wanted.items():
        goods[pin(hold.lot(given))] += count
    return {pin(hold.lot(lot, count)): count for lot, count in goods.items()}


def _lapsed_modifier(creator: Creator, former: Order | None) -> Iterator[Event]:
    if former and former.modifier and not (creator.order and creator.order.modifier):
        text = f"The modifier of {signed(former.modifier)} on {creator.name}'s old order lapses."
        yield Event(kind="modifier_lapses", text=text, effects=(Notify(GMS, text, DESK_PAGE),))


def _word_to_the_gms(state: State, creator: Creator, former: Order | None) -> Iterator[Notify]:
    """A GM who sent an order back has to see what comes in its place."""
    if creator.insists:
        text = (
            f"{creator.name} gives much the same order as was sent back. The site will not roll "
            "it by itself."
        )
        yield Notify(GMS, text, DESK_PAGE, urgent=True)
    elif former and former.returned:
        text = f"{creator.name} has replaced the order that was sent back."
        yield Notify(GMS, text, DESK_PAGE, urgent=state.phase == "locked")


class OnOwnOrder(Move):
    @property
    def slot(self) -> str:
        return "order"


class MainAction(OnOwnOrder):
    test: bool = False
    standing: bool = False  # and in every later turn that they miss
    text: Prose = ""

    @abstractmethod
    def bare_order(self, creator: Creator) -> Order: ...

    def order_for(self, creator: Creator, rules: HouseRules) -> Order:
        """The order as it would stand. The odds on the order form are worked out from this."""
        order = self.bare_order(creator)
        order.test = self.test
        if bores_the_ship(creator, order, rules):
            raise Refusal(
                f"After {creator.failures} failures running, the ship is bored of "
                f"{creator.failed_item}. Have an order for anything else rolled first.",
                Rule.BORED_SHIP,
            )
        if self.test and not awaits_test(creator, order.action, rules):
            raise Refusal(
                f"No test is due for your {order.action} equipment, which is at level "
                f"{creator.equipment[order.action]}.",
                Rule.EQUIPMENT,
            )
        # Otherwise, sending the same order again would shake off the GM's ruling.
        former = creator.order_in_hand
        if former and former.substance == order.substance:
            order.modifier, order.modifier_reason = former.modifier, former.modifier_reason
        return order

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = own_creator(state, context)
        if refusal := why_not_order(state, creator):
            raise refusal
        former, creator.order = creator.order, self.order_for(creator, state.house_rules)
        state.orders_given += 1
        creator.order.story = (former and former.story) or f"order-{state.orders_given}"
        if state.phase == "locked":  # a replacement, which the GM has yet to read
            state.wait_for_gm(context)
        if self.standing:
            creator.standing_order = self.bare_order(creator)
        also = " That is now their standing order." if self.standing else ""
        will = "changes their order, and will" if former else "will"
        yield Event(
            kind="order",
            text=f"{creator.name} {will} {describe_order(creator.order)}.{also}",
            prose=self.text,
            about=creator.order.story,
            in_character=True,
            effects=tuple(_word_to_the_gms(state, creator, former)),
        )
        yield from _lapsed_modifier(creator, former)


class Gather(MainAction):
    search: Name | None = None

    def bare_order(self, creator: Creator) -> Order:
        return Order(action="gather", skill="gather", item=self.search or "")


class Craft(MainAction):
    item: Name
    skill: Name
    using: dict[Line, Count] = {}

    def refers_to(self, state: State, context: Context) -> dict[str, list[Lot]]:
        return {"using": own_creator(state, context).inventory}

    def bare_order(self, creator: Creator) -> Order:
        return Order(
            action="craft",
            skill=craft_skill(creator, self.skill),
            item=self.item,
            goods=_goods(creator, self.using, Rule.CRAFT),
        )


class Trade(MainAction):
    offer: dict[Line, Count] = {}

    def refers_to(self, state: State, context: Context) -> dict[str, list[Lot]]:
        return {"offer": own_creator(state, context).inventory}

    def bare_order(self, creator: Creator) -> Order:
        return Order(action="trade", skill="trade", goods=_goods(creator, self.offer, Rule.TRADE))


class WithdrawOrder(OnOwnOrder):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = own_creator(state, context)
        if refusal := why_not_order(state, creator):
            raise refusal
        if creator.order_in_hand is None:
            raise Refusal("You have no order to withdraw.", Rule.ORDERS)
        former, creator.order = creator.order, None
        state.orders_given += 1
        text = f"{creator.name} withdraws their order."
        yield Event(kind="withdraw_order", text=text, settles=(order_key(creator),))
        yield from _lapsed_modifier(creator, former)
