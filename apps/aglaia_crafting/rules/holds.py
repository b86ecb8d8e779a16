"""Holds: the personal inventories and group storage, and how lots stack in them."""

from dataclasses import dataclass, field
from itertools import count as naturals

from pydantic import JsonValue

from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.numbers import SLOTS
from apps.aglaia_crafting.rules.state import Creator, Lot, State
from apps.engine.events import Refusal
from apps.engine.text import fold, listed

STORAGE = "storage"


def new_lot(name: str, *, count: int, influence: int, crafted: bool = False) -> Lot:
    return Lot(name=name, kind=name, count=count, influence=influence, crafted=crafted)


def describe(name: str, count: int) -> str:
    return name if count == 1 else f"{count:,} × {name}"


def describe_goods(goods: dict[str, int]) -> str:
    return listed([describe(name, count) for name, count in sorted(goods.items())])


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

    def find(self, name: str) -> Lot | None:
        return next((lot for lot in self.lots if fold(lot.name) == fold(name)), None)

    def lot(self, name: str, count: int = 1) -> Lot:
        """The named lot, which must have at least `count` units."""
        lot = self.find(name)
        if lot is None:
            raise Refusal(f"There is no {name} in {self.label}.", self.rule)
        if lot.count < count:
            raise Refusal(
                f"There is only {lot.count:,} × {lot.name} in {self.label}, not {count:,}.",
                self.rule,
            )
        return lot

    def reserved(self, lot: Lot) -> int:
        order = self.owner.order_in_hand if self.owner else None
        return order.goods.get(lot.name, 0) if order else 0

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

    def fits(self, lot: Lot) -> bool:
        return self.owner is None or len(self.lots) < SLOTS or self.stack_for(lot) is not None

    def unused_name(self, kind: str) -> str:
        names = (kind if number == 1 else f"{kind} ({number})" for number in naturals(1))
        taken = {fold(lot.name) for lot in self.lots}
        return next(name for name in names if fold(name) not in taken)


def inventory(creator: Creator) -> Hold:
    return Hold(creator.inventory, creator)


def storage(state: State) -> Hold:
    return Hold(state.storage)


@dataclass
class Manifest:
    """The only way that goods move, so that an event can account for every unit."""

    lines: list[JsonValue] = field(default_factory=list)

    @property
    def facts(self) -> dict[str, JsonValue]:
        return {"goods": self.lines}

    def add(self, hold: Hold, lot: Lot) -> Lot:
        """Put `lot` into `hold`, and return what it is there."""
        if not hold.fits(lot):
            raise Refusal(
                f"All {SLOTS} slots of {hold.label} are full, and {lot.kind} does not stack with "
                "anything there. Something has to be stowed or dropped first.",
                Rule.INVENTORY,
            )
        self._note(hold, lot, lot.count)
        if stack := hold.stack_for(lot):
            stack.count += lot.count
            return stack
        hold.lots.append(lot.model_copy(update={"name": hold.unused_name(lot.kind)}))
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
