"""When orders lock, and when the site posts for an absent GM."""

from datetime import timedelta

from apps.aglaia_crafting.rules.numbers import RETURNED_ORDER_HOURS, SHORTEST_TURN_HOURS
from apps.aglaia_crafting.rules.state import State
from apps.engine.calendars import next_weekly
from apps.engine.protocol import Context


def open_orders(state: State, context: Context) -> None:
    state.phase, state.post_at, state.grace = "orders", None, timedelta(0)
    state.lock_at = next_weekly(
        not_before=context.now + timedelta(hours=SHORTEST_TURN_HOURS),
        days=state.house_rules.lock_days,
        at=state.house_rules.lock_time,
        zone=context.zone,
    )


def start_waiting_for_gm(state: State, context: Context) -> None:
    hours = state.house_rules.post_after_hours
    state.lock_at = None
    state.post_at = (
        None if hours is None else context.now + max(timedelta(hours=hours), state.grace)
    )


def wait_for_replacement(state: State, context: Context) -> None:
    """Having returned an order, the site will not roll by itself for a while."""
    until = context.now + timedelta(hours=RETURNED_ORDER_HOURS)
    if state.lock_at:
        state.grace = max(state.grace, until - state.lock_at)
    elif state.post_at:
        state.post_at = max(state.post_at, until)
