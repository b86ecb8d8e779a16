"""Aglaia, as the site sees it."""

from datetime import datetime
from functools import partial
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
from apps.aglaia_crafting.rules.moves import AglaiaMove, GmMove
from apps.aglaia_crafting.rules.state import State
from apps.aglaia_crafting.rules.themes import propose_worlds
from apps.aglaia_crafting.rules.view import View, build_view
from apps.engine.audiences import EVERYONE, Audience, Roster, SeatId, Viewer
from apps.engine.calendars import describe_days
from apps.engine.desk import DESK_MOVES, TurnClock
from apps.engine.events import Refusal
from apps.engine.moves import Move, by_name
from apps.engine.protocol import Context, Duty, Outcome, Stage, on_a_copy

MOVES: list[type[Move]] = [
    creators.CreateCreator,
    *(orders.Gather, orders.Craft, orders.Trade, orders.WithdrawOrder),
    *(items.Give, items.Stow, items.Claim, items.Drop, equipment.BuyEquipment),
    *(voyage.Start, voyage.NextCycle, voyage.EditWorld),
    *DESK_MOVES,
    *(rulings.SetDifficulty, rulings.ReturnOrder, rulings.NameFind, rulings.SetCritical),
    *(corrections.Correct, corrections.RecordDamage),
    *(corrections.GrantItem, corrections.RemoveItem, corrections.RenameSkill),
]


class Aglaia(TurnClock[State]):
    desk = turn.DESK
    state_type = State
    state_version = 1
    house_rules_type = HouseRules
    moves = by_name(MOVES)

    def opening(self, *, house_rules: HouseRules, now: datetime) -> State:
        seed = int(now.timestamp())
        worlds = propose_worlds(route_seed=seed, cycle=1)
        state = State(house_rules=house_rules, route_seed=seed, worlds=worlds)
        voyage.restock(state, Manifest())
        return state

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        raise ValueError(f"Aglaia has no state version before 1, so none follows {version}")

    def apply(self, state: State, move: Move, context: Context) -> Outcome[State]:
        if isinstance(move, GmMove) and not context.by_gm:
            raise Refusal("Only a GM can do that.", Rule.RULINGS)
        play = move.play if isinstance(move, AglaiaMove) else partial(self.desk.play, move)
        return on_a_copy(state, context, play, self.desk.reopen_if_stuck)

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, creators.follow_roster, self.desk.reopen_if_stuck)

    def may_correct(self, state: State, viewer: Viewer) -> bool:
        return viewer.is_gm

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def stage(self, state: State) -> Stage:
        return agenda.stage(state)

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        return list(agenda.duties(state, roster))

    def characters(self, state: State) -> dict[SeatId, str]:
        return {creator.seat: creator.name for creator in state.creators}

    def listeners(self, state: State, seat: SeatId, thread: str) -> Audience:
        return EVERYONE

    def roles(self, state: State) -> dict[str, frozenset[SeatId]]:
        return {}

    def sealed_rolls(self, state: State) -> frozenset[int]:
        drafts = [order.draft for _, order in state.standing_orders() if order.draft]
        return frozenset(die.roll for each in drafts for die in (each.attempt, *each.reward_dice))

    def house_rules(self, state: State) -> HouseRules:
        return state.house_rules

    def pace(self, state: State) -> str:
        rules = state.house_rules
        return f"Orders lock at {rules.lock_time:%H:%M} {describe_days(rules.lock_days)}"
