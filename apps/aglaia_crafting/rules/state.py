"""What a game of Aglaia still needs in order to go on."""

from datetime import datetime, timedelta

from pydantic import BaseModel

from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.numbers import (
    ACTIONS,
    SHORTEST_TURN_HOURS,
    Action,
    CreatorType,
    Result,
)
from apps.engine.audiences import SeatId
from apps.engine.calendars import next_weekly
from apps.engine.context import Context
from apps.engine.desk import TurnState
from apps.engine.events import Term


class Lot(BaseModel):
    """One slot's worth: a crafted item, or a stack of like units."""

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
    goods: dict[str, int] = {}  # units put in, by their name in the inventory
    test: bool = False
    text: str = ""
    modifier: int = 0
    modifier_reason: str = ""
    returned: str = ""  # the GM's reason; a returned order no longer stands
    draft: Draft | None = None


class Creator(BaseModel):
    seat: SeatId
    name: str
    type: CreatorType
    influence: int = 0
    standing: int = 0  # awarded this cycle, less damage
    xp: dict[str, int] = {"gather": 0, "trade": 0}
    equipment: dict[Action, int] = dict.fromkeys(ACTIONS, 0)
    tests_passed: dict[Action, int] = dict.fromkeys(ACTIONS, 0)  # the level of the last one
    inventory: list[Lot] = []
    order: Order | None = None
    standing_order: Order | None = None  # given for them in any turn that they miss
    last_result: Result | None = None
    failed_item: str = ""
    failures: int = 0  # running, at `failed_item`
    out: bool = False  # until the next cycle
    ashore: bool = False  # their player has left the game
    standing_by_turn: list[int | None] = []  # this cycle's, from its start; None before boarding

    @property
    def order_in_hand(self) -> Order | None:
        return None if self.order is None or self.order.returned else self.order


class World(BaseModel):
    theme: str
    name: str
    description: str
    difficulty: int


class State(TurnState):
    """It is `waiting` while creators board, and `ended` between cycles."""

    house_rules: HouseRules
    coming_rules: HouseRules | None = None
    route_seed: int  # picks the worlds, without spending dice on them
    cycle: int = 1
    world: int = 1
    turn: int = 1
    worlds: list[World]
    creators: list[Creator] = []  # in the order made, which is the order of the dice
    storage: list[Lot] = []
    claimed_by: dict[str, str] = {}  # this turn's claims: folded item name to creator's name

    def next_lock(self, context: Context) -> datetime:
        return next_weekly(
            not_before=context.now + timedelta(hours=SHORTEST_TURN_HOURS),
            days=self.house_rules.lock_days,
            at=self.house_rules.lock_time,
            zone=context.zone,
        )

    def count_orders(self, *, returned: bool = False) -> int:
        return sum(bool(c.order and bool(c.order.returned) == returned) for c in self.creators)

    @property
    def here(self) -> World:
        return self.worlds[self.world - 1]

    def creator_of(self, seat: SeatId | None) -> Creator | None:
        return next((creator for creator in self.creators if creator.seat == seat), None)

    def orders_in_hand(self) -> list[tuple[Creator, Order]]:
        return [(each, each.order_in_hand) for each in self.creators if each.order_in_hand]
