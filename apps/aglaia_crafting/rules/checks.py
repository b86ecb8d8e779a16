"""What a sound state is, and what no step may make, lose or belie."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from apps.aglaia_crafting.rules.holds import Hold, inventory, storage
from apps.aglaia_crafting.rules.orders import describe_order
from apps.aglaia_crafting.rules.state import State
from apps.aglaia_crafting.rules.view import build_view
from apps.engine.audiences import Viewer
from apps.engine.desk import TURN_POSTED
from apps.engine.ids import pin
from apps.engine.protocol import Step
from apps.engine.text import fold


def _faults_in(hold: Hold) -> Iterator[str]:
    lots = hold.lots
    if len({lot.id for lot in lots}) < len(lots) or len({fold(e.name) for e in lots}) < len(lots):
        yield f"Two lots in {hold.label} share an id or a name."
    if any(lot.count < 1 or (lot.crafted and lot.count > 1) for lot in lots):
        yield f"A lot in {hold.label} has an impossible count."


def faults(state: State) -> Iterator[str]:
    for hold in (storage(state), *map(inventory, state.creators)):
        yield from _faults_in(hold)
    if len({fold(each.name) for each in state.creators}) < len(state.creators):
        yield "Two creators share a name."
    if len(state.chart) < state.house_rules.worlds_per_cycle or len(state.stays) != state.world - 1:
        yield "The chart or the calendar lacks a world."
    if any(each.type not in state.house_rules.talents for each in state.creators):
        yield "A creator is of a type that the game does not have."
    for creator in state.creators:
        if creator.standing_by_turn[-1:] not in ([], [creator.standing]):
            yield f"The chart does not end at {creator.name}'s standing."
    for creator, order in state.orders_in_hand():
        held = {pin(lot): lot.count for lot in creator.inventory}
        if any(held.get(lot, 0) < count for lot, count in order.goods.items()):
            yield f"{creator.name}'s order puts in units that they do not have."
        if (order.draft is not None) != (state.phase == "rolled"):
            yield f"{creator.name}'s order has dice before the roll, or none after it."
        if creator.out or state.phase in ("waiting", "ended"):
            yield f"{creator.name} has an order, and could give none."


def _goods(state: State) -> Counter[tuple[str, str, int]]:
    units = Counter[tuple[str, str, int]]()
    for hold in (storage(state), *map(inventory, state.creators)):
        for lot in hold.lots:
            units[hold.id, fold(lot.kind), lot.influence] += lot.count
    return units


def audit(before: State, after: State, step: Step) -> Iterator[str]:
    expected = _goods(before)
    lines: list[Any] = [event.facts.get("goods", []) for event in step.events]
    for line in chain.from_iterable(lines):
        expected[line["hold"], fold(line["item"]), line["influence"]] += line["change"]
    if expected != _goods(after):
        yield "Items came or went that no event accounts for."
    for creator in after.creators:  # a pack may be overfull only since the slots were cut
        held = len(was.inventory) if (was := before.creator_of(creator.seat)) else 0
        if len(creator.inventory) > max(held, before.house_rules.slots):
            yield f"{creator.name} has been given more lots than slots."
    seen = build_view(before, Viewer("", is_gm=True))
    for event in (each for each in step.events if each.kind == TURN_POSTED):
        if any(draft.card not in event.cards for draft in (seen.draft or {}).values()):
            yield "The post differs from the draft."
    if before.phase in ("orders", "locked") and after.phase == "rolled":
        for creator in (each for each in before.creators if each.is_aboard):
            given = next((o for c, o in after.orders_in_hand() if c.seat == creator.seat), None)
            promised = seen.creators[creator.seat].standing_order
            in_time = creator.order is not None or before.phase == "orders"
            missed = in_time and promised and not creator.order_in_hand
            if missed and not (given and promised.startswith(describe_order(given))):
                yield f"{creator.name} was promised that they would {promised}."
