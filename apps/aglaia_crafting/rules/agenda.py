"""Where a game stands, and who owes what."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules.anchors import CREATOR_FORM, DESK_PAGE, ORDER_FORM
from apps.aglaia_crafting.rules.orders import why_not_order
from apps.aglaia_crafting.rules.standing_orders import describe_standing_order
from apps.aglaia_crafting.rules.state import State
from apps.aglaia_crafting.rules.turn import DESK
from apps.aglaia_crafting.rules.voyage import first_place
from apps.engine.audiences import Roster
from apps.engine.protocol import Duty, Stage


def stage(state: State) -> Stage:
    if state.phase == "waiting":
        return Stage("Boarding", "Creators are coming aboard.", "waiting", started=False)
    if state.phase == "ended":
        return Stage(f"End of cycle {state.cycle}", first_place(state), f"{state.cycle}.end")
    awake = [creator for creator in state.creators if creator.is_aboard]
    standing = sum(bool(creator.standing_order and not creator.order) for creator in awake)
    tally = f"{len(state.orders_in_hand())} of {len(awake)} in"
    doing = {
        "orders": f"Orders are open: {tally}{f', and {standing} standing' if standing else ''}.",
        "locked": "Orders are locked, and the GM is ruling on them.",
        "rolled": "The dice are rolled, and the GM is writing the post.",
    }[state.phase]
    doing = "Nobody is left to give an order." if state.is_adrift else doing
    cycle = f"Cycle {state.cycle}, world" if state.cycle > 1 else "World"
    label = f"{cycle} {state.world}: {state.here.name}, turn {state.turn}"
    return Stage(label, doing, f"{state.cycle}.{state.world}.{state.turn}")


def duties(state: State, roster: Roster) -> Iterator[Duty]:
    waiting_for_players = False
    for seat in sorted(roster.seats):
        creator = state.creator_of(seat)
        if creator is None:
            if seat not in roster.gms:
                yield Duty(seat, "Make your creator.", CREATOR_FORM, "Make a creator")
        elif creator.order_in_hand is None and why_not_order(state, creator) is None:
            covered = creator.standing_order and not creator.order and state.count_fresh_orders()
            waiting_for_players = waiting_for_players or not covered
            if covered:
                standing = describe_standing_order(creator, state.house_rules)
                text = f"Unless you give an order, {creator.name} will {standing}."
                yield Duty(seat, text, ORDER_FORM, "Give an order", private=True, optional=True)
            elif creator.order:
                text = f"Your order was sent back: {creator.order.returned}"
                yield Duty(seat, text, ORDER_FORM, "Replace your order")
            else:
                yield Duty(
                    seat, f"Decide what {creator.name} does this turn.", ORDER_FORM, "Give an order"
                )
    if text := _owed_by_gms(state, waiting_for_players=waiting_for_players):
        for seat in sorted(roster.gms):
            early = state.phase == "orders" and not state.is_adrift
            yield Duty(seat, text, DESK_PAGE, "Open the desk", optional=early)


def _owed_by_gms(state: State, *, waiting_for_players: bool) -> str:
    if state.phase == "waiting":
        return "Start the voyage when the crew is aboard." if state.has_a_crew else ""
    if state.phase == "ended":
        return "Start another cycle, or end the game."
    if state.is_adrift:
        return "Every creator is out or ashore. End the cycle, or bring one back."
    return DESK.owed_by_gms(state, waiting_for_players=waiting_for_players)
