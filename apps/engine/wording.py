"""Wording with gaps for a seat's name and for a time, which are filled in for each reader.

The gaps are fenced by control characters, which `text` strips from all that people type.
"""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from apps.engine.audiences import SeatId
from apps.engine.ids import id_from

GAP = re.compile("\x02([@=])([^\x03]*)\x03")
POSTED = "\x02¶"


def named(seat: SeatId) -> str:
    return f"\x02@{seat}\x03"


def timed(instant: datetime) -> str:
    return f"\x02={instant.isoformat()}\x03"


def posted(about: str) -> str:
    """In a view, this stands for the prose of the events that were `about` this key.

    Prose lives in posts alone, so that an edit, a deletion or a hiding reaches every page.
    """
    return f"{POSTED}{about}"


def about_old_prose(seat: SeatId, open_text: str) -> str:
    """The key that a post of format 1 has, for a state's `upgrade` to put in place of its copy."""
    return f"{seat}-{id_from(open_text)}" if open_text else ""


def each_text(value: Any, change: Callable[[str], Any]) -> Any:
    """Plain data, with every string in it changed."""
    if isinstance(value, dict):
        return {key: each_text(inner, change) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [each_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def fill(text: str, *, name: Callable[[SeatId], str], time: Callable[[datetime], str]) -> str:
    def filling(gap: re.Match[str]) -> str:
        return name(gap[2]) if gap[1] == "@" else time(datetime.fromisoformat(gap[2]))

    return GAP.sub(filling, text)
