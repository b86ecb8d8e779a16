"""The lock, the roll and the post."""

from collections.abc import Iterator
from datetime import timedelta

from apps.aglaia_crafting.rules import attempt, clock, results, rewards, voyage
from apps.aglaia_crafting.rules.anchors import DESK, Rule
from apps.aglaia_crafting.rules.holds import Manifest
from apps.aglaia_crafting.rules.moves import GmMove
from apps.aglaia_crafting.rules.numbers import DIE
from apps.aglaia_crafting.rules.state import Creator, Die, Draft, Order, State
from apps.engine.audiences import GMS
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.protocol import Context
from apps.engine.text import Prose, counted, listed
from apps.engine.wording import timed


def lock(state: State, context: Context) -> Iterator[Event]:
    orders = state.standing_orders()
    if not orders:
        yield _stand_still(state, context)
        return
    state.phase, state.idle = "locked", False
    clock.start_waiting_for_gm(state, context)
    yield Event(
        kind="lock",
        text=f"The turn locks with {counted(len(orders), 'order')}.",
        rule=Rule.LOCK,
        effects=(_warn_gms(state, "Orders are locked and waiting on your desk."),),
    )


def reopen_if_stuck(state: State, context: Context) -> Iterator[Event]:
    """A locked turn with no order left waits only for a returned one, and only on a timer."""
    waiting = state.post_at and any(creator.order for creator in state.creators)
    if state.phase == "locked" and not state.standing_orders() and not waiting:
        yield _stand_still(state, context)


def post_for_absent_gm(state: State, context: Context) -> Iterator[Event]:
    if not state.standing_orders():
        yield _stand_still(state, context)
        return
    if state.phase != "rolled":
        _roll(state, context)
    yield from _post(state, context)


def draw_reward_dice(creator: Creator, order: Order, draft: Draft, context: Context) -> None:
    """Drawn once, when first called for, and kept even if a later modifier spoils the success."""
    if attempt.result_of(draft) in attempt.SUCCESSES and not draft.reward_dice:
        draft.reward_dice = [_die(creator, name, context) for name in rewards.DICE[order.action]]


def _warn_gms(state: State, news: str) -> Notify:
    if state.post_at:
        news += f" Unless you post first, the site will at {timed(state.post_at)}."
    return Notify(GMS, news, DESK)


def _stand_still(state: State, context: Context) -> Event:
    """A turn with no orders does not advance. It says so once, however long it then waits."""
    said, state.idle = state.idle, True
    clock.open_orders(state, context)
    return Event(
        kind="no_orders",
        text="No order stands, so the turn stays open and its deadline moves on.",
        rule=Rule.LOCK,
        quiet=said,
    )


def _die(creator: Creator, purpose: str, context: Context) -> Die:
    roll = context.dice.roll(sides=DIE, label=f"{creator.name}: {purpose}", seat=creator.seat)
    return Die(face=roll.faces[0], roll=roll.number)


def _roll(state: State, context: Context) -> None:
    state.phase = "rolled"
    for creator, order in state.standing_orders():
        order.draft = Draft(
            attempt=_die(creator, f"{order.action} attempt", context),
            terms=attempt.standing_terms(creator, order, state.here),
            modifier=order.modifier,
            modifier_reason=order.modifier_reason,
        )
        draw_reward_dice(creator, order, order.draft, context)


def _post(state: State, context: Context) -> Iterator[Event]:
    sleepers = [
        creator.name
        for creator in state.creators
        if not (creator.standing_order or creator.out or creator.ashore)
    ]
    manifest = Manifest()
    cards = list(results.settle_orders(state, manifest).values())
    if sleepers:
        cards.append(Card(title=f"{listed(sleepers)} slept", verdict="No order"))
    yield Event(
        kind="turn_posted",
        text=f"{state.here.name}, turn {state.turn}",
        headline=True,
        prose=state.story,
        cards=tuple(cards),
        facts=manifest.facts,
    )
    for creator in state.creators:
        creator.order = None
        creator.standing_by_turn.append(creator.standing)
    state.story, state.claimed_by, state.idle = "", {}, False
    yield from voyage.sail_on(state, context)


def refuse_unless_under_way(state: State) -> None:
    if state.phase in ("boarding", "docked"):
        raise Refusal("No turn is under way. Start the cycle first.", Rule.CYCLE)


def refuse_unless_rolled(state: State) -> None:
    if state.phase != "rolled":
        raise Refusal("This turn has not been rolled yet. Roll it first.", Rule.ROLL)


class RollTurn(GmMove):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        refuse_unless_under_way(state)
        if state.phase == "rolled":
            raise Refusal("This turn is already rolled, and is rolled only once.", Rule.ROLL)
        if not state.standing_orders():
            raise Refusal("No order stands, so there is nothing to roll yet.", Rule.ROLL)
        warnings = []
        if state.phase == "orders":
            state.grace = timedelta(0)  # a returned order cannot be replaced after the roll
            clock.start_waiting_for_gm(state, context)
            warnings.append(_warn_gms(state, "The turn is rolled, and its draft is on your desk."))
        _roll(state, context)
        yield Event(
            kind="roll_turn",
            text="The dice are rolled. They stay sealed until the turn is posted.",
            effects=tuple(warnings),
        )


class PostTurn(GmMove):
    text: Prose | None = None  # None: the story saved in the draft

    def play(self, state: State, context: Context) -> Iterator[Event]:
        refuse_unless_rolled(state)
        if self.text is not None:
            state.story = self.text
        yield from _post(state, context)
