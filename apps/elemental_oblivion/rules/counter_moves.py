"""Setting the rules' counters, and taking the actions that they offer."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import world
from apps.elemental_oblivion.rules.anchors import COUNTERS, Topic
from apps.elemental_oblivion.rules.meetings import open_meeting_of
from apps.elemental_oblivion.rules.moves import own_mage, require_heartbeat
from apps.elemental_oblivion.rules.state import State
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.counters.moves import NewValue, Setting, Settings, set_counters, take_action
from apps.engine.events import Event, Refusal
from apps.engine.moves import Count, Move
from apps.engine.text import Name, Reason


class SetCounters(Move):
    changes: Settings
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        board = world.board(state)
        return set_counters(board, self.changes, context, reason=self.reason, page=COUNTERS)


class SetCounter(NewValue, Move):
    mage: SeatId | None = None
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        change = Setting(counter=self.counter, subject=self.mage, value=self.value, add=self.add)
        return SetCounters(changes=[change], reason=self.reason).play(state, context)


class TakeAction(Move):
    action: Name
    target: SeatId | None = None
    amount: Count | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat, board = own_mage(state, context).seat, world.board(state)
        require_heartbeat(state)
        clause, mage = board.action(self.action), board.subject(seat, context.viewer)
        if clause.where and not open_meeting_of(state, seat):
            raise Refusal("That can be done only in a Meeting.", Topic.MECHANICS)
        yield from take_action(board, clause, mage, context, self, page=COUNTERS)
