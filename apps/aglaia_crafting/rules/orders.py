"""Main actions: one order a turn, which stands until it is replaced, returned or rolled."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import DESK_PAGE, Rule
from apps.aglaia_crafting.rules.attempt import known_skill
from apps.aglaia_crafting.rules.equipment import awaits_test
from apps.aglaia_crafting.rules.holds import describe_goods, inventory
from apps.aglaia_crafting.rules.moves import own_creator, why_not_act
from apps.aglaia_crafting.rules.numbers import FAILURES_BEFORE_BOREDOM
from apps.aglaia_crafting.rules.state import Creator, Order, State
from apps.engine.audiences import GMS
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Count, Move
from apps.engine.passages import in_the_open
from apps.engine.text import Line, Name, Prose, fold, signed


def why_not_order(state: State, creator: Creator) -> Refusal | None:
    if refusal := why_not_act(state, creator):
        return refusal
    if state.phase == "ended":
        return Refusal("The cycle is over. Wait for the GM to start the next.", Rule.CYCLE)
    returned = creator.order is not None and creator.order_in_hand is None
    if state.phase == "rolled" or (state.phase == "locked" and not returned):
        return Refusal("Orders are locked. They open again when the turn is posted.", Rule.LOCK)
    return None


def bored_of(creator: Creator) -> str:
    """Rule of creation 5: the item that the ship will not try for again just now, if any."""
    return creator.failed_item if creator.failures >= FAILURES_BEFORE_BOREDOM else ""


def _bores_the_ship(creator: Creator, order: Order) -> bool:
    return bool(order.item) and fold(order.item) == fold(bored_of(creator))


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
    for name, count in wanted.items():
        goods[hold.lot(name).name] += count
    return {hold.lot(name, count).name: count for name, count in goods.items()}


def substance(order: Order) -> tuple[str, str, dict[str, int]]:
    return order.action, fold(order.item), order.goods


def _lapsed_modifier(creator: Creator, former: Order | None) -> Iterator[Event]:
    if former and former.modifier and not (creator.order and creator.order.modifier):
        text = f"The modifier of {signed(former.modifier)} on {creator.name}'s old order lapses."
        yield Event(kind="modifier_lapses", text=text, effects=(Notify(GMS, text, DESK_PAGE),))


class MainAction(Move):
    test: bool = False
    standing: bool = False  # and in every later turn that they miss
    text: Prose = ""

    @abstractmethod
    def bare_order(self, creator: Creator) -> Order: ...

    def order_for(self, creator: Creator) -> Order:
        """The order as it would stand. The odds on the order form are worked out from this."""
        order = self.bare_order(creator)
        order.test, order.text = self.test, in_the_open(self.text)  # everyone can see an order
        if _bores_the_ship(creator, order):
            raise Refusal(
                f"After {creator.failures} failures running, the ship is bored of "
                f"{creator.failed_item}. Have an order for anything else rolled first.",
                Rule.BORED_SHIP,
            )
        if self.test and not awaits_test(creator, order.action):
            raise Refusal(
                f"No test is due for your {order.action} equipment, which is at level "
                f"{creator.equipment[order.action]}.",
                Rule.EQUIPMENT,
            )
        # Otherwise, sending the same order again would shake off the GM's ruling.
        former = creator.order_in_hand
        if former and substance(former) == substance(order):
            order.modifier, order.modifier_reason = former.modifier, former.modifier_reason
            order.text = order.text or former.text
        return order

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = own_creator(state, context)
        if refusal := why_not_order(state, creator):
            raise refusal
        former, creator.order = creator.order, self.order_for(creator)
        state.orders_given += 1
        if self.standing:
            creator.standing_order = self.bare_order(creator)
        also = " That is now their standing order." if self.standing else ""
        will = "changes their order, and will" if former else "will"
        yield Event(
            kind="order",
            text=f"{creator.name} {will} {describe_order(creator.order)}.{also}",
            prose="" if former and former.text == self.text else self.text,
            in_character=True,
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

    def bare_order(self, creator: Creator) -> Order:
        return Order(
            action="craft",
            skill=craft_skill(creator, self.skill),
            item=self.item,
            goods=_goods(creator, self.using, Rule.CRAFT),
        )


class Trade(MainAction):
    offer: dict[Line, Count] = {}

    def bare_order(self, creator: Creator) -> Order:
        return Order(action="trade", skill="trade", goods=_goods(creator, self.offer, Rule.TRADE))


class WithdrawOrder(Move):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = own_creator(state, context)
        if refusal := why_not_order(state, creator):
            raise refusal
        if creator.order_in_hand is None:
            raise Refusal("You have no order to withdraw.", Rule.ORDERS)
        former, creator.order = creator.order, None
        state.orders_given += 1
        yield Event(kind="withdraw_order", text=f"{creator.name} withdraws their order.")
        yield from _lapsed_modifier(creator, former)


class DropStandingOrder(Move):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator = own_creator(state, context)
        if creator.standing_order is None:
            raise Refusal("You have no standing order.", Rule.STANDING_ORDERS)
        creator.standing_order = None
        yield Event(kind="drop_standing_order", text=f"{creator.name} drops their standing order.")


def can_follow(creator: Creator, order: Order) -> bool:
    held = {lot.name: lot.count for lot in creator.inventory}
    stocked = all(held.get(name, 0) >= count for name, count in order.goods.items())
    return stocked and not _bores_the_ship(creator, order)


def describe_standing_order(creator: Creator) -> str:
    """What it would come to as things are."""
    order = creator.standing_order
    if order is None or can_follow(creator, order):
        return describe_order(order) if order else ""
    return f"gather, being unable to {describe_order(order)}"


def follow_standing_orders(state: State) -> Iterator[Event]:
    """One that cannot be followed, for want of goods or as the ship is bored, is a plain gather."""
    for creator in state.creators:
        order = creator.standing_order
        if order is None or creator.order or creator.out or creator.ashore:
            continue
        fits = can_follow(creator, order)
        creator.order = (
            order.model_copy(deep=True) if fits else Order(action="gather", skill="gather")
        )
        state.orders_given += 1
        how = "By standing order" if fits else "As their standing order cannot be followed"
        text = f"{how}, {creator.name} will {describe_order(creator.order)}."
        yield Event(kind="standing_order", text=text, rule=Rule.STANDING_ORDERS)
