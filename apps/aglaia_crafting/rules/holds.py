"""Holds: the personal inventories and group storage, and how lots stack in them."""

from dataclasses import dataclass, field
from itertools import count as naturals

from pydantic import JsonValue

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.state import Creator, Lot, State
from apps.engine.events import Refusal
from apps.engine.ids import find, id_from, label, pin
from apps.engine.text import fold, listed

STORAGE = "storage"


def new_lot(
    name: str, *, count: int, influence: int, crafted: bool = False, origin: object = None
) -> Lot:
    """Its id comes from its `origin`, if its name may yet change, as a find's does in a draft."""
    made = id_from(origin or (fold(name), influence, crafted))
    return Lot(id=made, name=name, kind=name, count=count, influence=influence, crafted=crafted)


def describe(name: str, count: int) -> str:
    return name if count == 1 else f"{count:,} × {name}"


def by_label(goods: dict[str, int]) -> dict[str, int]:
    return {label(lot): count for lot, count in goods.items()}


def describe_goods(goods: dict[str, int]) -> str:
    return listed([describe(name, count) for name, count in sorted(by_label(goods).items())])


@dataclass(frozen=True)
class Hold:
    lots: list[Lot]
    owner: Creator | None = None  # None for group storage

    @property
    def id(self) -> str:
        return self.owner.seat if self.owner else STORAGE

    @property
    def label(self) -> str:
        return f"{self.owner.name}'s inventory" if self.owner else "group storage"

    @property
    def rule(self) -> Rule:
        return Rule.INVENTORY if self.owner else Rule.STORAGE

    def find(self, given: str) -> Lot | None:
        return find(self.lots, given)

    def lot(self, name: str, count: int = 1) -> Lot:
        """The named lot, which must have at least `count` units."""
        lot = self.find(name)
        if lot is None:
            text = f"There is no {label(name)} in {self.label}."
            if other := self.find(label(name)):
                text = (
                    f"That {label(name)} is no longer in {self.label}. The one there now is "
                    f"another, of base influence {other.influence:,}."
                )
            raise Refusal(text, self.rule)
        if lot.count < count:
            raise Refusal(
                f"There is only {lot.count:,} × {lot.name} in {self.label}, not {count:,}.",
                self.rule,
            )
        return lot

    def reserved(self, lot: Lot) -> int:
        order = self.owner.order_in_hand if self.owner else None
        return order.goods.get(pin(lot), 0) if order else 0

    def free_lot(self, name: str, count: int | None) -> tuple[Lot, int]:
        """A lot and how many of its units to move: `count`, or all that no order reserves."""
        lot = self.lot(name, count or 1)
        free = lot.count - self.reserved(lot)
        if free < (count or 1):
            raise Refusal(
                f"This turn's order reserves {describe(lot.name, self.reserved(lot))}, which "
                f"leaves {free:,} free. The order has to change first.",
                Rule.ORDERS,
            )
        return lot, count or free

    def stack_for(self, lot: Lot) -> Lot | None:
        if lot.crafted:
            return None
        alike = (fold(lot.kind), lot.influence, False)
        return next(
            (
                each
                for each in self.lots
                if (fold(each.kind), each.influence, each.crafted) == alike
            ),
            None,
        )

    def fits(self, lot: Lot, slots: int) -> bool:
        return self.owner is None or len(self.lots) < slots or self.stack_for(lot) is not None

    def unused_name(self, kind: str) -> str:
        names = (kind if number == 1 else f"{kind} ({number})" for number in naturals(1))
        taken = {fold(lot.name) for lot in self.lots}
        return next(name for name in names if fold(name) not in taken)


def relabel_orders(creator: Creator) -> None:
    """An order shows each lot under the name that it has now."""
    hold = inventory(creator)
    for order in filter(None, [creator.order, creator.standing_order]):
        lots = {given: hold.find(given) for given in order.goods}
        order.goods = {pin(lot) if lot else ref: order.goods[ref] for ref, lot in lots.items()}


def inventory(creator: Creator) -> Hold:
    return Hold(creator.inventory, creator)


def storage(state: State) -> Hold:
    return Hold(state.storage)


@dataclass
class Manifest:
    """The only way that goods move, so that an event can account for every unit."""

    state: State
    lines: list[JsonValue] = field(default_factory=list)

    @property
    def facts(self) -> dict[str, JsonValue]:
        return {"goods": self.lines}

    def add(self, hold: Hold, lot: Lot) -> Lot:
        """Put `lot` into `hold`, and return what it is there."""
        if not hold.fits(lot, slots := self.state.house_rules.slots):
            raise Refusal(
                f"All {slots} slots of {hold.label} are full, and {lot.kind} does not stack with "
                "anything there. Something has to be stowed or dropped first.",
                Rule.INVENTORY,
            )
        self._note(hold, lot, lot.count)
        if stack := hold.stack_for(lot):
            stack.count += lot.count
            return stack
        ids = {each.id for each in hold.lots}
        own = id_from(lot.id, unlike=ids) if lot.id in ids else lot.id
        hold.lots.append(lot.model_copy(update={"id": own, "name": hold.unused_name(lot.kind)}))
        return hold.lots[-1]

    def remove(self, hold: Hold, lot: Lot, count: int) -> Lot:
        """Take `count` units of `lot` out of `hold`, and return them."""
        self._note(hold, lot, -count)
        lot.count -= count
        if not lot.count:
            hold.lots.remove(lot)
        return lot.model_copy(update={"count": count})

    def move(self, lot: Lot, count: int, *, source: Hold, target: Hold) -> Lot:
        return self.add(target, self.remove(source, lot, count))

    def _note(self, hold: Hold, lot: Lot, change: int) -> None:
        self.lines.append(
            {"hold": hold.id, "item": lot.kind, "influence": lot.influence, "change": change}
        )
