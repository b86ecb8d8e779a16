"""What the GM has decided about an upload."""

import hashlib
from datetime import date
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from apps.engine.audiences import SeatId
from apps.importing.readers.dates import Answers, Order
from apps.importing.readers.survey import FoundThread

LEAVE_OUT, IN_CHARACTER, OUT_OF_CHARACTER = "-", "+in", "+out"


def mark(text: str) -> str:
    """A key of fixed length for an origin, an alias or a group."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32] if text else ""


class Place(BaseModel):
    thread: str  # a slug, or one of the three marks above
    readers: list[SeatId] = []  # of a new thread. With none, it is open


class Plan(BaseModel):
    seats: dict[str, SeatId] = {}  # by author. Any other has a name and no seat
    places: dict[str, Place] = {}  # by the old thread's key
    zone: str = ""
    order: Order | None = None
    saved: date | None = None

    def answers_for(self, thread: FoundThread) -> Answers:
        return Answers(
            ZoneInfo(self.zone) if self.zone else None, thread.order or self.order, self.saved
        )
