"""What a correction or a rewind would change, worked out on a copy and with no dice."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from apps.engine.audiences import NOBODY
from apps.engine.events import Notify
from apps.engine.moves import Move
from apps.engine.playing import make
from apps.engine.sheets import Difference, differences
from apps.pages.page import GamePage


@dataclass(frozen=True)
class Preview:
    changes: list[Difference]
    told: list[str]
    mark: str  # differs if the moves or their effect do


def changes_to(after: Any, table: GamePage, *, about: str = "") -> list[Difference]:
    sheets = table.rules.sheets(after, table.context)
    found = differences(table.sheets, sheets, about=about)
    return [each for each in found if each.sheet.audience.admits(table.viewer)]


def effect_of(moves: Sequence[Move], table: GamePage) -> Preview:
    state, told = table.state, NOBODY
    for move in moves:
        outcome = make(state, move, table.context)
        state = outcome.state
        for effect in (each for event in outcome.events for each in event.effects):
            told |= effect.audience if isinstance(effect, Notify) else NOBODY
    changes = changes_to(state, table, about=getattr(moves[0], "sheet", ""))
    seen = ascii((moves, [each.lines for each in changes]))
    names = [seat.name for seat in table.directory.among(told) if seat != table.seat]
    return Preview(changes, names, hashlib.sha256(seen.encode()).hexdigest()[:16])
