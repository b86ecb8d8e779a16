"""Aglaia, as the site sees it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from apps.aglaia_crafting.rules import (
    agenda,
    corrections,
    creators,
    equipment,
    items,
    orders,
    rulings,
    turn,
    voyage,
)
from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.holds import Manifest
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.sheets import sheets
from apps.aglaia_crafting.rules.state import State
from apps.aglaia_crafting.rules.themes import propose_worlds
from apps.aglaia_crafting.rules.view import View, build_view
from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.calendars import describe_days
from apps.engine.context import Context
from apps.engine.desk import TurnClock
from apps.engine.desk_moves import DESK_MOVES
from apps.engine.events import Event
from apps.engine.moves import Move, by_name
from apps.engine.protocol import Duty, Fate, Outcome, Stage, on_a_copy
from apps.engine.sheets import Sheet

MOVES: list[type[Move]] = [
    creators.CreateCreator,
    *(orders.Gather, orders.Craft, orders.Trade, orders.WithdrawOrder),
    orders.DropStandingOrder,
    *(items.Give, items.Stow, items.Claim, items.Drop, equipment.BuyEquipment),
    *(voyage.Start, voyage.NextCycle, voyage.EditWorld),
    *DESK_MOVES,
    *(rulings.SetDifficulty, rulings.ReturnOrder, rulings.NameFind, rulings.SetCritical),
    *(corrections.Correct, corrections.RecordDamage),
    *(corrections.GrantItem, corrections.RemoveItem, corrections.RenameSkill),
]


class Aglaia(TurnClock[State]):
    desk = turn.DESK
    sends_back = (rulings.ReturnOrder,)
    alter_the_result = (rulings.SetDifficulty,)
    gm_rule = Rule.RULINGS
    state_type = State
    state_version = 2
    house_rules_type = HouseRules
    moves = by_name(MOVES)

    def opening(self, *, house_rules: HouseRules, now: datetime) -> State:
        seed = int(now.timestamp())
        worlds = propose_worlds(route_seed=seed, cycle=1)
        state = State(house_rules=house_rules, route_seed=seed, worlds=worlds)
        voyage.restock(state, Manifest())
        return state

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        crew = [each | {"standing_order": None} for each in stored["creators"]]
        return stored | {"creators": crew, "coming_rules": None}

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, creators.follow_roster, self.afterwards)

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def stage(self, state: State) -> Stage:
        return agenda.stage(state)

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        return list(agenda.duties(state, roster))

    def characters(self, state: State) -> dict[SeatId, str]:
        return {creator.seat: creator.name for creator in state.creators}

    def sealed_rolls(self, state: State) -> frozenset[int]:
        drafts = [order.draft for _, order in state.orders_in_hand() if order.draft]
        return frozenset(die.roll for each in drafts for die in (each.attempt, *each.reward_dice))

    def change_house_rules(self, state: State, house_rules: HouseRules) -> State:
        if state.phase not in ("waiting", "ended"):
            return state.model_copy(update={"coming_rules": house_rules})
        state.house_rules = house_rules
        if state.phase == "waiting":
            voyage.restock(state, Manifest())
        return state

    def sheets(self, state: State, context: Context) -> list[Sheet]:
        return list(sheets(state, context))

    def why_not_begin(self, state: State) -> str:
        return "" if state.creators else "Nobody is aboard yet. Add a creator."

    def settle_seat(
        self, state: State, seat: SeatId, fate: Fate, context: Context
    ) -> Outcome[State]:
        def step(state: State, context: Context) -> Iterator[Event]:
            if fate == "retire" and (creator := state.creator_of(seat)):
                yield creators.retire(state, creator)

        return on_a_copy(state, context, step)

    def pace(self, state: State) -> str:
        rules = state.house_rules
        return f"Orders lock at {rules.lock_time:%H:%M} {describe_days(rules.lock_days)}"
