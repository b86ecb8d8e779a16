"""Aglaia, as the site sees it."""

from datetime import datetime
from typing import Any

from apps.aglaia_crafting.rules import (
    agenda,
    clock,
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
from apps.engine.events import Refusal
from apps.engine.moves import by_name
from apps.engine.protocol import Context, Deadline, Duty, Outcome, Stage, on_a_copy

MOVES: list[type[AglaiaMove]] = [
    creators.CreateCreator,
    *(orders.Gather, orders.Craft, orders.Trade, orders.WithdrawOrder),
    *(items.Give, items.Stow, items.Claim, items.Drop, equipment.BuyEquipment),
    *(voyage.Start, voyage.NextCycle, voyage.EditWorld, turn.RollTurn, turn.PostTurn),
    *(rulings.SetDifficulty, rulings.ReturnOrder, rulings.NameFind, rulings.SetCritical),
    *(rulings.DraftStory, corrections.Correct, corrections.RecordDamage),
    *(corrections.GrantItem, corrections.RemoveItem, corrections.RenameSkill),
]


class Aglaia:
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

    def apply(self, state: State, move: AglaiaMove, context: Context) -> Outcome[State]:
        if isinstance(move, GmMove) and not context.by_gm:
            raise Refusal("Only a GM can do that.", Rule.RULINGS)
        return on_a_copy(state, context, move.play, turn.reopen_if_stuck)

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, creators.follow_roster, turn.reopen_if_stuck)

    def deadlines(self, state: State) -> list[Deadline]:
        timers = [
            ("lock", state.lock_at, "Orders lock"),
            ("post", state.post_at, "The site posts the turn"),
        ]
        return [Deadline(name, at, label) for name, at, label in timers if at]

    def meet_deadline(self, state: State, name: str, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, turn.lock if name == "lock" else turn.post_for_absent_gm)

    def postpone(self, state: State, name: str, *, until: datetime) -> State:
        return state.model_copy(update={f"{name}_at": until})

    def rewind(self, *, past: State, present: State) -> State:
        # The story that a GM has been writing is not a move to be undone.
        kept = {"orders_given": present.orders_given, "story": present.story or past.story}
        return past.model_copy(update=kept)

    def restart_clock(self, state: State, context: Context) -> State:
        state = state.model_copy(deep=True)
        if state.phase == "orders":
            clock.open_orders(state, context)
        elif state.phase in ("locked", "rolled"):
            clock.start_waiting_for_gm(state, context)
            if any(creator.order and creator.order.returned for creator in state.creators):
                clock.wait_for_replacement(state, context)
        return state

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
