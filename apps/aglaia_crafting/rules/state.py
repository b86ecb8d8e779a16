"""What a game of Aglaia still needs in order to go on."""

from datetime import datetime, timedelta

from pydantic import BaseModel

from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.numbers import ACTIONS, BANDS, Action, Result
from apps.engine.audiences import SeatId
from apps.engine.calendars import next_weekly
from apps.engine.context import Context
from apps.engine.desk import TurnState
from apps.engine.events import Term
from apps.engine.text import fold


class Lot(BaseModel):
    """One slot's worth: a crafted item, or a stack of like units."""

    id: str  # unique in its hold, and kept when units move to another
    name: str  # unique in its hold: "Rock (2)"
    kind: str  # the name that it stacks by: "Rock"
    count: int
    influence: int  # base influence, per unit
    crafted: bool = False


class Die(BaseModel):
    face: int
    roll: int


class Critical(BaseModel):
    """The GM's version of a critical's effect. It lapses if the result changes."""

    result: Result
    influence: int | None = None
    keep_items: bool = False
    put_out: bool = False
    note: str = ""


class Draft(BaseModel):
    """One order between the roll and the post. Only GMs may learn of it."""

    attempt: Die
    terms: list[Term]  # fixed at the roll; only the modifier can change after it
    modifier: int
    modifier_reason: str
    reward_dice: list[Die] = []
    find_name: str = ""
    critical: Critical | None = None


class Order(BaseModel):
    action: Action
    skill: str
    item: str = ""  # what is to be crafted, or searched for
    goods: dict[str, int] = {}  # units put in, by their lot, pinned
    test: bool = False
    story: str = ""  # the key of the posts that tell of it
    by_standing: bool = False  # the site gave it, for a creator who gave none
    modifier: int = 0
    modifier_reason: str = ""
    returned: str = ""  # the GM's reason; a returned order no longer stands
    draft: Draft | None = None

    @property
    def substance(self) -> tuple[str, str, dict[str, int]]:
        return self.action, fold(self.item), self.goods

    def is_much_like(self, other: "Order") -> bool:
        """What was wrong with making a thing stays wrong with other materials."""
        return self.substance == other.substance or "" != fold(self.item) == fold(other.item)


class Creator(BaseModel):
    seat: SeatId
    name: str
    type: str
    influence: int = 0
    standing: int = 0  # awarded this cycle, less damage
    xp: dict[str, int] = {"gather": 0, "trade": 0}
    equipment: dict[Action, int] = dict.fromkeys(ACTIONS, 0)
    tests_passed: dict[Action, int] = dict.fromkeys(ACTIONS, 0)  # the level of the last one
    inventory: list[Lot] = []
    order: Order | None = None
    standing_order: Order | None = None  # given for them in any turn that they miss
    sent_back: list[Order] = []  # this turn's
    last_result: Result | None = None
    failed_item: str = ""
    failures: int = 0  # running, at `failed_item`
    out: bool = False  # until the next cycle
    ashore: bool = False  # their player has left the game
    standing_by_turn: list[int | None] = []  # this cycle's, from its start; None before boarding

    @property
    def order_in_hand(self) -> Order | None:
        return None if self.order is None or self.order.returned else self.order

    @property
    def insists(self) -> bool:
        """Whether their order is much the same as one that a GM sent back."""
        order = self.order_in_hand
        return order is not None and any(map(order.is_much_like, self.sent_back))

    @property
    def is_aboard(self) -> bool:
        return not (self.out or self.ashore)


class World(BaseModel):
    theme: str
    name: str
    description: str
    difficulty: int
    # The GM's own names, for each band of quality. One that is empty has its theme's.
    finds: list[list[str]] = [[]] * BANDS
    wares: list[list[str]] = [[]] * BANDS


class State(TurnState):
    """It is `waiting` while creators board, and `ended` between cycles."""

    house_rules: HouseRules
    coming_rules: HouseRules | None = None
    route_seed: int  # picks the worlds, without spending dice on them
    cycle: int = 1
    world: int = 1
    turn: int = 1
    stays: list[int] = []  # the turns spent at each world that this cycle has left behind
    worlds: list[World]  # any beyond the end of the cycle wait, in case it is made longer again
    coming_worlds: list[World] = []  # the next cycle's, once they are charted
    past_worlds: list[World] = []  # those of earlier cycles that a GM wrote
    creators: list[Creator] = []  # in the order made, which is the order of the dice
    storage: list[Lot] = []
    claimed_by: dict[str, SeatId] = {}  # this turn's claims, by the item's folded name

    def next_lock(self, context: Context) -> datetime:
        return next_weekly(
            not_before=context.now + timedelta(hours=self.house_rules.shortest_turn_hours),
            days=self.house_rules.lock_days,
            at=self.house_rules.lock_time,
            zone=context.zone,
        )

    def count_orders(self, *, returned: bool = False) -> int:
        return sum(bool(c.order and bool(c.order.returned) == returned) for c in self.creators)

    def count_fresh_orders(self) -> int:
        return sum(not order.by_standing for _, order in self.orders_in_hand())

    def drop_stand_ins(self) -> None:
        for creator, order in self.orders_in_hand():
            creator.order = None if order.by_standing else order

    @property
    def turns_past(self) -> int:
        """In this cycle."""
        return sum(self.stays) + self.turn - 1

    @property
    def needs_a_person(self) -> bool:
        return self.phase != "rolled" and any(creator.insists for creator in self.creators)

    @property
    def has_a_crew(self) -> bool:
        return not all(creator.ashore for creator in self.creators)

    @property
    def is_adrift(self) -> bool:
        """Whether nobody is left who could give an order in this cycle."""
        return self.phase == "orders" and not any(each.is_aboard for each in self.creators)

    @property
    def chart(self) -> list[World]:
        """This cycle's worlds or, once it has ended, the next one's."""
        length = self.house_rules.worlds_per_cycle
        if self.phase == "ended":
            return self.coming_worlds[:length]
        return self.worlds[: max(length, self.world)]

    @property
    def here(self) -> World:
        return self.worlds[self.world - 1]

    def creator_of(self, seat: SeatId | None) -> Creator | None:
        return next((creator for creator in self.creators if creator.seat == seat), None)

    def orders_in_hand(self) -> list[tuple[Creator, Order]]:
        return [(each, each.order_in_hand) for each in self.creators if each.order_in_hand]
