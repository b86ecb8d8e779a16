"""Aglaia's part of the roll and the post."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules import attempt, results, rewards, voyage, worlds
from apps.aglaia_crafting.rules.anchors import DESK_PAGE, Rule
from apps.aglaia_crafting.rules.holds import Manifest
from apps.aglaia_crafting.rules.numbers import DIE
from apps.aglaia_crafting.rules.orders import describe_order
from apps.aglaia_crafting.rules.standing_orders import for_the_silent, for_those_sent_back
from apps.aglaia_crafting.rules.state import Creator, Die, Draft, Order, State
from apps.engine.context import Context
from apps.engine.desk import TURN_POSTED, Desk
from apps.engine.events import Card, Event
from apps.engine.text import listed


def draw_reward_dice(
    state: State, creator: Creator, order: Order, draft: Draft, context: Context
) -> None:
    """Drawn once, when first called for, and kept even if a later modifier spoils the success."""
    if attempt.result_of(draft, state.house_rules) in attempt.SUCCESSES and not draft.reward_dice:
        draft.reward_dice = [_die(creator, name, context) for name in rewards.DICE[order.action]]


def _die(creator: Creator, purpose: str, context: Context) -> Die:
    roll = context.dice.roll(sides=DIE, label=f"{creator.name}: {purpose}", seat=creator.seat)
    return Die(face=roll.faces[0], roll=roll.number)


def _roll(state: State, context: Context) -> None:
    for creator, order in state.orders_in_hand():
        order.draft = Draft(
            attempt=_die(creator, f"{order.action} attempt", context),
            terms=attempt.standing_terms(creator, order, state),
            modifier=order.modifier,
            modifier_reason=order.modifier_reason,
        )
        draw_reward_dice(state, creator, order, order.draft, context)


def _is_struck_out(creator: Creator) -> bool:
    return bool(creator.order and creator.order.returned and creator.order.draft)


def _publish(state: State, context: Context) -> Iterator[Event]:
    sleepers = [
        creator.name
        for creator in state.creators
        if creator.is_aboard and not (creator.order_in_hand or _is_struck_out(creator))
    ]
    struck_out = [
        Card(
            title=f"{creator.name}'s order to {describe_order(creator.order)}",
            verdict="Struck out after the roll",
            lines=(creator.order.returned,),
        )
        for creator in state.creators
        if creator.order and _is_struck_out(creator)
    ]
    manifest = Manifest(state)
    cards = [*results.settle_orders(state, manifest).values(), *struck_out]
    if sleepers:
        cards.append(Card(title=f"{listed(sleepers)} slept", verdict="No order"))
    yield Event(
        kind=TURN_POSTED,
        text=f"{state.here.name}, turn {state.turn}",
        headline=True,
        prose=state.story,
        cards=tuple(cards),
        facts=manifest.facts,
    )
    for creator in state.creators:
        creator.order, creator.sent_back = None, []
        creator.standing_by_turn.append(creator.standing)
    state.claimed_by = {}
    worlds.adopt(state, state.coming_rules)
    yield from voyage.sail_on(state, context)


DESK = Desk(
    "turn",
    DESK_PAGE,
    Rule.LOCK,
    Rule.ROLL,
    roll=_roll,
    publish=_publish,
    fill_in=for_the_silent,
    last_call=for_those_sent_back,
)
