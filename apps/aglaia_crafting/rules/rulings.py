"""What the GM decides about a turn's orders, before the roll and in the draft."""

from collections.abc import Iterator

from apps.aglaia_crafting.rules import attempt, turn
from apps.aglaia_crafting.rules.anchors import ORDER_FORM, Rule
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.moves import creator_at
from apps.aglaia_crafting.rules.orders import standing_key
from apps.aglaia_crafting.rules.state import Creator, Critical, Draft, Order, State
from apps.engine.audiences import GMS, SeatId, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move, Number
from apps.engine.text import Line, Name, Reason, signed


def can_be_named(order: Order, draft: Draft, rules: HouseRules) -> bool:
    """Finds and bartered goods can. What was crafted or searched for has its name already."""
    return attempt.result_of(draft, rules) in attempt.SUCCESSES and not order.item


class Ruling(Move):
    needs = "gm"
    creator: SeatId

    def ruled_on(self, state: State) -> tuple[Creator, Order]:
        creator = creator_at(state, self.creator)
        if creator.order_in_hand is None:
            raise Refusal(f"{creator.name} has no order this turn.", Rule.RULINGS)
        return creator, creator.order_in_hand

    def drafted(self, state: State) -> tuple[Creator, Order, Draft]:
        turn.DESK.refuse_unless_rolled(state)
        creator, order = self.ruled_on(state)
        assert order.draft is not None
        return creator, order, order.draft


def _draft_note(move: Move, text: str) -> Event:
    return Event(kind=move.move_name(), text=text, audience=GMS, quiet=True)


class SetDifficulty(Ruling):
    modifier: Number
    reason: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, order = self.ruled_on(state)
        if abs(self.modifier) > (largest := state.house_rules.largest_modifier):
            raise Refusal(f"Modifier: the most allowed is {largest} either way.", Rule.RULINGS)
        text = f"The GM sets a modifier of {signed(self.modifier)} on {creator.name}'s order"
        text += f": {self.reason}" if self.reason else "."
        if order.draft is None:
            order.modifier, order.modifier_reason = self.modifier, self.reason
            yield Event(kind="set_difficulty", text=text, rule=Rule.RULINGS)
            return
        if state.creator_of(context.actor):
            raise Refusal(
                "A GM who also plays changes no modifier after the roll. A GM without a "
                "creator can.",
                Rule.RULINGS,
            )
        order.draft.modifier, order.draft.modifier_reason = self.modifier, self.reason
        turn.draw_reward_dice(state, creator, order, order.draft, context)
        yield _draft_note(self, text)


def _forbid(creator: Creator, order: Order, deed: str, reason: str) -> Event:
    order.returned, what, standing = reason, "order", creator.standing_order
    creator.sent_back.append(order.model_copy(update={"draft": None}))
    if standing and (order.by_standing or standing.is_much_like(order)):
        what, creator.standing_order = "order, and the standing order with it", None
    text = f"The GM {deed} {creator.name}'s {what}: {reason}"
    return Event(
        kind="return_order",
        text=text,
        rule=Rule.CREATION,
        settles=(standing_key(creator),),
        effects=(Notify(only(creator.seat), text, ORDER_FORM, urgent=True),),
    )


class ReturnOrder(Ruling):
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, order = self.ruled_on(state)
        if order.draft:
            raise Refusal("The order is rolled, so it is too late to send it back.", Rule.RULINGS)
        event = _forbid(creator, order, "sends back", self.reason)
        if state.phase == "locked" and not state.post_at:  # it may have waited for this ruling
            state.wait_for_gm(context)
        state.wait_for_replacement(context)
        yield event


class StrikeOrder(Ruling):
    """Take a rolled order out of the draft. Its dice stay on record, and the post says so."""

    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, order, _ = self.drafted(state)
        if state.creator_of(context.actor):
            raise Refusal("A GM who also plays strikes out no order after the roll.", Rule.RULINGS)
        yield _forbid(creator, order, "strikes out", self.reason)


class NameFind(Ruling):
    name: Name | None  # None: back to the site's name

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, order, draft = self.drafted(state)
        if not can_be_named(order, draft, state.house_rules):
            raise Refusal(
                f"{creator.name} has nothing for you to name. Only a successful trade, or a "
                "gather that searched for nothing in particular, brings that.",
                Rule.POST,
            )
        draft.find_name = self.name or ""
        yield _draft_note(self, f"{creator.name}'s find is named {self.name or 'by the site'}.")


class SetCritical(Ruling):
    influence: Number | None = None  # awarded in place of the usual amount
    keep_items: bool = False
    put_out: bool = False
    note: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        creator, _, draft = self.drafted(state)
        result = attempt.result_of(draft, state.house_rules)
        if creator is state.creator_of(context.actor):
            raise Refusal("A GM does not change their own creator's critical.", Rule.CRITICALS)
        if result not in attempt.CRITICALS:
            raise Refusal(f"{creator.name}'s result is not a critical.", Rule.CRITICALS)
        if result == "critical_success" and (self.keep_items or self.put_out):
            raise Refusal(
                "Only a critical failure can spare the items or put a creator out.", Rule.CRITICALS
            )
        draft.critical = Critical(result=result, **self.model_dump(exclude={"creator"}))
        yield _draft_note(self, f"The effect of {creator.name}'s critical is changed.")
