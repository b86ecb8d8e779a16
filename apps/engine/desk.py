"""Games that go by turns: orders, a lock, rulings, one roll, a draft, and the post."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, Literal, TypeVar

from apps.engine.audiences import GMS
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.house_rules import UnderHouseRules
from apps.engine.moves import Move
from apps.engine.protocol import AnyRuleset, Deadline, Outcome, Ruleset, copied, on_a_copy
from apps.engine.text import counted
from apps.engine.wording import timed

RETURNED_ORDER_HOURS = 12
LONGEST_WAIT_HOURS = 24 * 14
TURN_POSTED = "turn_posted"  # the kind of event that carries a turn's results and its story

Phase = Literal["waiting", "orders", "locked", "rolled", "ended"]


class TurnState(UnderHouseRules):
    """A turn-based game's state. Its house rules need `post_after_hours`, None for never."""

    phase: Phase = "waiting"
    lock_at: datetime | None = None
    post_at: datetime | None = None
    # Owed to a returned order, and counted from the lock so that a pause freezes it too.
    grace: timedelta = timedelta(0)
    idle: bool = False  # a deadline has already passed without orders
    orders_given: int = 0  # lets the desk notice an order that changed under it
    still_sealed: list[int] = []  # rolls that a rewind undid, which would betray secret orders
    story: str = ""  # the GM's text for the coming post

    @abstractmethod
    def next_lock(self, context: Context) -> datetime: ...

    @abstractmethod
    def count_orders(self, *, returned: bool = False) -> int:
        """How many orders stand or, if `returned`, have been sent back."""

    def count_fresh_orders(self) -> int:
        """Those that stand and were given for this turn. It takes one to move the game on."""
        return self.count_orders()

    def drop_stand_ins(self) -> None:
        """Take back the orders that the desk's `fill_in` gave."""

    @property
    def needs_a_person(self) -> bool:
        """Whether there is something to rule on that the site must not post by itself."""
        return False

    @property
    def orders_mark(self) -> str:
        """A token that changes when an order does, or when the turn is rolled."""
        return f"{self.orders_given}/{self.phase == 'rolled'}"

    def open_orders(self, context: Context) -> datetime:
        self.phase, self.post_at, self.grace = "orders", None, timedelta(0)
        self.lock_at = self.next_lock(context)
        return self.lock_at

    def wait_for_gm(self, context: Context) -> None:
        hours, self.lock_at = self.house_rules.post_after_hours, None
        waits = hours is None or self.needs_a_person
        self.post_at = None if waits else context.now + max(timedelta(hours=hours), self.grace)

    def wait_for_replacement(self, context: Context) -> None:
        """Give a returned order's player time to replace it before the site rolls by itself."""
        until = context.now + timedelta(hours=RETURNED_ORDER_HOURS)
        if self.lock_at:
            self.grace = max(self.grace, until - self.lock_at)
        elif self.post_at:
            self.post_at = max(self.post_at, until)


TurnStateT = TypeVar("TurnStateT", bound=TurnState)


@dataclass(frozen=True)
class Desk(Generic[TurnStateT]):
    noun: str  # what the game calls a turn
    page: str  # the desk's URL name
    lock_rule: str
    roll_rule: str
    roll: Callable[[TurnStateT, Context], None]  # draws the dice, and changes no sheet
    publish: Callable[[TurnStateT, Context], Iterator[Event]]  # and opens the next turn
    fill_in: Callable[[TurnStateT], Iterable[Event]] = lambda state: ()  # as orders close
    last_call: Callable[[TurnStateT], Iterable[Event]] = lambda state: ()  # just before the roll
    secret_orders: bool = False

    def refuse_unless_under_way(self, state: TurnStateT) -> None:
        if state.phase in ("waiting", "ended"):
            raise Refusal(f"No {self.noun} is under way.", self.roll_rule)

    def refuse_unless_rolled(self, state: TurnStateT) -> None:
        if state.phase != "rolled":
            raise Refusal(f"This {self.noun} has not been rolled yet.", self.roll_rule)

    def deadlines(self, state: TurnStateT) -> list[Deadline]:
        timers = [
            ("lock", state.lock_at, "Orders lock"),
            ("post", state.post_at, f"The site posts the {self.noun}"),
        ]
        return [Deadline(name, at, label) for name, at, label in timers if at]

    def meet_deadline(self, state: TurnStateT, context: Context) -> Iterator[Event]:
        if state.phase != "rolled" and not state.count_fresh_orders():
            yield self._stand_still(state, context)
        elif state.phase == "orders":
            yield from self.fill_in(state)
            yield self._lock(state, context)
        else:
            if state.phase == "locked":
                yield from self.last_call(state)
                state.phase = "rolled"
                self.roll(state, context)
            yield from self.post(state, context)

    def reopen_if_stuck(self, state: TurnStateT, context: Context) -> Iterator[Event]:
        """Open a locked turn again if no order is left, unless a timer awaits a returned one."""
        waiting = state.post_at and state.count_orders(returned=True)
        if state.phase == "locked" and not state.count_fresh_orders() and not waiting:
            yield self._stand_still(state, context)

    def owed_by_gms(
        self, state: TurnStateT, *, waiting_for_players: bool, step: str = "roll"
    ) -> str:
        if state.phase == "rolled":
            return f"Look over the draft, and post the {self.noun}."
        if not state.count_fresh_orders():
            return ""
        if state.phase == "locked":
            return "Rule on the orders, and roll."
        return "" if waiting_for_players else f"Every order is in. You may {step} early."

    def _lock(self, state: TurnStateT, context: Context) -> Event:
        state.phase, state.idle = "locked", False
        state.wait_for_gm(context)
        return Event(
            kind="lock",
            text=f"The {self.noun} locks with {counted(state.count_orders(), 'order')}.",
            rule=self.lock_rule,
            effects=(self._warn_gms(state, "Orders are locked and waiting on your desk."),),
        )

    def _stand_still(self, state: TurnStateT, context: Context) -> Event:
        """Move the deadline of a turn with no orders. Only the first time is announced."""
        said, state.idle = state.idle, True
        state.drop_stand_ins()
        state.open_orders(context)
        text = f"No order stands, so the {self.noun} stays open and its deadline moves on."
        return Event(kind="no_orders", text=text, rule=self.lock_rule, quiet=said)

    def lock_by_hand(self, state: TurnStateT, context: Context) -> Iterator[Event]:
        if state.phase != "orders":
            raise Refusal("Orders are locked already.", self.lock_rule)
        if not state.count_fresh_orders():
            raise Refusal("No order stands, so there is nothing to lock yet.", self.lock_rule)
        yield from self.fill_in(state)
        awaited = state.count_orders(returned=True)
        state.grace = timedelta(hours=RETURNED_ORDER_HOURS if awaited else 0)
        yield self._lock(state, context)

    def roll_by_hand(self, state: TurnStateT, context: Context) -> Iterator[Event]:
        if state.phase == "rolled":
            raise Refusal(f"This {self.noun} is already rolled. That happens once.", self.roll_rule)
        if not state.count_fresh_orders():
            raise Refusal("No order stands, so there is nothing to roll yet.", self.roll_rule)
        warnings = []
        if state.phase == "orders":
            yield from self.fill_in(state)
            state.grace = timedelta(0)  # a returned order cannot be replaced after the roll
            state.wait_for_gm(context)
            warnings.append(
                self._warn_gms(state, "The dice are rolled. The draft is on your desk.")
            )
        yield from self.last_call(state)
        state.phase = "rolled"
        self.roll(state, context)
        text = f"The dice are rolled. They stay sealed until the {self.noun} is posted."
        yield Event(kind="roll_turn", text=text, effects=tuple(warnings))

    def post(self, state: TurnStateT, context: Context) -> Iterator[Event]:
        for event in self.publish(state, context):
            everything = ("",) if event.kind == TURN_POSTED else event.settles
            yield event.model_copy(update={"settles": everything})
        state.story, state.idle, state.still_sealed = "", False, []

    def _warn_gms(self, state: TurnStateT, news: str) -> Notify:
        if state.post_at:
            news += f" Unless you post first, the site will at {timed(state.post_at)}."
        return Notify(GMS, news, self.page, urgent=state.post_at is not None)


class TurnClock(Ruleset[TurnStateT]):
    """The clock's part of the ruleset protocol, for a ruleset that has a `desk`."""

    desk: Desk[TurnStateT]
    sends_back: tuple[type[Move], ...] = ()  # the rulings that return an order to its player
    alter_the_result: tuple[type[Move], ...] = (Move,)  # those that hold back the post, for a look

    def afterwards(self, state: TurnStateT, context: Context) -> Iterator[Event]:
        return self.desk.reopen_if_stuck(state, context)

    def deadlines(self, state: TurnStateT) -> list[Deadline]:
        return self.desk.deadlines(state)

    def meet_deadline(self, state: TurnStateT, name: str, context: Context) -> Outcome[TurnStateT]:
        return on_a_copy(state, context, self.desk.meet_deadline)

    def postpone(self, state: TurnStateT, name: str, *, until: datetime) -> TurnStateT:
        return state.model_copy(update={f"{name}_at": until})

    def rewind(self, *, past: TurnStateT, present: TurnStateT) -> TurnStateT:
        # The story that a GM has been writing is not a move to be undone.
        kept: dict[str, Any] = {"story": present.story or past.story}
        if self.desk.secret_orders:
            kept["still_sealed"] = sorted(self.sealed_rolls(present))
        return past.model_copy(update=kept | {"orders_given": present.orders_given})

    def take_up(self, state: TurnStateT) -> TurnStateT:
        return state.model_copy(update={"phase": "orders"})

    def reopen(self, *, past: TurnStateT, present: TurnStateT, context: Context) -> TurnStateT:
        """`past`, from just before a turn was posted, as a draft. The dice repeat the roll."""
        if present.phase == "rolled":
            noun = self.desk.noun
            raise Refusal(f"The next {noun} is rolled, and reopening would throw its dice away.")
        state = self.rewind(past=past, present=present).model_copy(deep=True)
        if state.phase == "locked":  # the site rolled and posted in one step
            list(self.desk.last_call(state))
            state.phase = "rolled"
            self.desk.roll(state, context)
        state.grace = timedelta(0)
        return self.restart_clock(state, context)

    def restart_clock(self, state: TurnStateT, context: Context) -> TurnStateT:
        state = copied(state)
        if state.phase == "orders":
            state.open_orders(context)
        elif state.phase in ("locked", "rolled"):
            state.wait_for_gm(context)
            if state.count_orders(returned=True):
                state.wait_for_replacement(context)
        return state


def desk_page(rules: AnyRuleset) -> str:
    """The URL name of a ruleset's desk, or "" if its game does not go by turns."""
    return rules.desk.page if isinstance(rules, TurnClock) else ""
