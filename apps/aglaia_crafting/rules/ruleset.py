"""Aglaia, as the site sees it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from random import Random
from typing import Any

from apps.aglaia_crafting.rules import (
    agenda,
    checks,
    corrections,
    creators,
    equipment,
    items,
    orders,
    rulings,
    turn,
    voyage,
    worlds,
)
from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.hints import hints
from apps.aglaia_crafting.rules.holds import Manifest, relabel_orders
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.pending import pending
from apps.aglaia_crafting.rules.sheets import sheets
from apps.aglaia_crafting.rules.standing_orders import DropStandingOrder
from apps.aglaia_crafting.rules.state import State
from apps.aglaia_crafting.rules.themes import propose_worlds
from apps.aglaia_crafting.rules.upgrades import UPGRADES
from apps.aglaia_crafting.rules.view import View, build_view
from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.calendars import HOURS_IN_A_WEEK, describe_days
from apps.engine.context import Context
from apps.engine.desk import TurnClock
from apps.engine.desk_moves import DESK_MOVES
from apps.engine.events import Event
from apps.engine.moves import Move, by_name
from apps.engine.pending import Pending
from apps.engine.protocol import Duty, Fate, Outcome, Stage, Step, on_a_copy
from apps.engine.sheets import Sheet

MOVES: list[type[Move]] = [
    creators.CreateCreator,
    *(orders.Gather, orders.Craft, orders.Trade, orders.WithdrawOrder),
    DropStandingOrder,
    *(items.Give, items.Stow, items.Claim, items.Drop, equipment.BuyEquipment),
    *(voyage.Start, voyage.EndCycle, voyage.NextCycle, worlds.EditWorld),
    *DESK_MOVES,
    *(rulings.SetDifficulty, rulings.ReturnOrder, rulings.StrikeOrder),
    *(rulings.NameFind, rulings.SetCritical),
    *(corrections.Correct, corrections.RecordDamage),
    *(corrections.GrantItem, corrections.RemoveItem, corrections.RenameSkill),
]


class Aglaia(TurnClock[State]):
    desk = turn.DESK
    sends_back = (rulings.ReturnOrder,)
    alter_the_result = (rulings.SetDifficulty, rulings.StrikeOrder)
    gm_rule = Rule.RULINGS
    state_type = State
    state_version = 3
    house_rules_type, house_rules_wait = HouseRules, True
    moves = by_name(MOVES)

    def opening(self, *, house_rules: HouseRules, now: datetime) -> State:
        seed = int(now.timestamp())
        route = propose_worlds(house_rules, route_seed=seed, cycle=1)
        state = State(house_rules=house_rules, route_seed=seed, worlds=route)
        voyage.restock(state, Manifest(state))
        return state

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        return UPGRADES[version](stored)

    def afterwards(self, state: State, context: Context) -> Iterator[Event]:
        for creator in state.creators:
            relabel_orders(creator)
            if creator.standing_by_turn:
                creator.standing_by_turn[-1] = creator.standing
        return super().afterwards(state, context)

    def pending(self, state: State) -> Iterable[Pending]:
        return pending(state)

    def faults(self, state: State) -> Iterable[str]:
        return checks.faults(state)

    def audit(self, before: State, after: State, step: Step) -> Iterable[str]:
        return checks.audit(before, after, step)

    def hints(self, state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
        return hints(state, seat, pick)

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
        drafts = [c.order.draft for c in state.creators if c.order and c.order.draft]
        return frozenset(die.roll for each in drafts for die in (each.attempt, *each.reward_dice))

    def change_house_rules(self, state: State, house_rules: HouseRules) -> State:
        if state.phase not in ("waiting", "ended"):
            return state.model_copy(update={"coming_rules": house_rules})
        worlds.adopt(state, house_rules)
        if state.phase == "waiting":
            voyage.restock(state, Manifest(state))
        return state

    def adopt_house_rules(self, state: State) -> State:
        entered = [creator.xp for creator in state.creators]
        worlds.adopt(state, state.coming_rules)
        for creator, xp in zip(state.creators, entered, strict=True):
            creator.xp = xp  # it was earned under these rules, so no level needs keeping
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

    def turn_hours(self, state: State) -> int:
        return HOURS_IN_A_WEEK // len(set(state.house_rules.lock_days))

    def pace(self, state: State) -> str:
        rules = state.house_rules
        return f"Orders lock at {rules.lock_time:%H:%M} {describe_days(rules.lock_days)}"
