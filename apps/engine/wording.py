"""Wording with gaps for a seat's name and for a time, which are filled in for each reader.

The gaps are fenced by control characters, which `text` strips from all that people type.
"""

import re
from collections.abc import Callable
from datetime import datetime

from apps.engine.audiences import SeatId

GAP = re.compile("\x02([@=])([^\x03]*)\x03")


def named(seat: SeatId) -> str:
    return f"\x02@{seat}\x03"


def timed(instant: datetime) -> str:
    return f"\x02={instant.isoformat()}\x03"


def fill(text: str, *, name: Callable[[SeatId], str], time: Callable[[datetime], str]) -> str:
    def filling(gap: re.Match[str]) -> str:
        return name(gap[2]) if gap[1] == "@" else time(datetime.fromisoformat(gap[2]))

    return GAP.sub(filling, text)
