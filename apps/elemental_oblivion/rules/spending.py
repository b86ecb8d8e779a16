"""The moves that spend Heartbeat Mana."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.floor import OnTheFloor
from apps.elemental_oblivion.rules.meetings import in_room
from apps.elemental_oblivion.rules.moves import numbered
from apps.elemental_oblivion.rules.prophecies import check_spending
from apps.elemental_oblivion.rules.state import Meeting, Spending, State
from apps.engine.context import Context
from apps.engine.events import Event
from apps.engine.moves import Count, Number
from apps.engine.text import Reason, signed
from apps.engine.wording import named


def _spend(state: State, meeting: Meeting, spending: Spending, text: str) -> Event:
    check_spending(state, spending)
    meeting.spendings.append(spending)
    if meeting.status == "reported":  # nobody has confirmed this part yet
        meeting.reopen_for_comment()
    return in_room(meeting, "spend", f"{named(spending.seat)} {text}")


class Prophesy(OnTheFloor):
    text: Reason
    mana: Count

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        spending = Spending(seat=seat, mana=self.mana, text=self.text)
        yield _spend(state, meeting, spending, f"prophesies, for {self.mana:,} mana: {self.text}")


class SwayProphecy(OnTheFloor):
    prophecy: Count
    mana: Number

    def play(self, state: State, context: Context) -> Iterator[Event]:
        meeting, seat = self.floor(state, context)
        numbered(state.prophecies, self.prophecy, "Prophecy", Topic.PROPHECIES)
        spending = Spending(seat=seat, mana=self.mana, prophecy=self.prophecy)
        text = f"sways prophecy {self.prophecy} by {signed(self.mana)}."
        yield _spend(state, meeting, spending, text)
