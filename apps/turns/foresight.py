"""What a correction, a rewind or a repost would do, worked out on a copy and with no dice."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from apps.engine.amending import make
from apps.engine.audiences import NOBODY
from apps.engine.desk import PostTurn
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move
from apps.engine.sheets import Difference, differences
from apps.games import journal
from apps.games.models import Entry
from apps.turns.moves import reopening
from apps.turns.table import Table


@dataclass(frozen=True)
class Foreseen:
    changes: list[Difference]
    told: list[str]
    mark: str  # differs if the moves or their effect do


def changes_to(after: Any, table: Table, *, about: str = "") -> list[Difference]:
    sheets = table.rules.sheets(after, table.context)
    found = differences(table.sheets, sheets, about=about)
    return [each for each in found if each.sheet.audience.admits(table.viewer)]


def effect_of(moves: Sequence[Move], table: Table) -> Foreseen:
    state, told = table.state, NOBODY
    for move in moves:
        outcome = make(table.rules, state, move, table.context)
        state = outcome.state
        for effect in (each for event in outcome.events for each in event.effects):
            told |= effect.audience if isinstance(effect, Notify) else NOBODY
    changes = changes_to(state, table, about=getattr(moves[0], "sheet", ""))
    seen = ascii((moves, [each.lines for each in changes]))
    names = [seat.name for seat in table.company.among(told) if seat != table.seat]
    return Foreseen(changes, names, hashlib.sha256(seen.encode()).hexdigest()[:16])


def state_before(number: int, table: Table) -> Any:
    return table.app.state_from(*journal.state_after(table.game, number - 1))


def may_know_of(entry: Entry, table: Table) -> bool:
    """A GM who also plays is not told that a secret move was made."""
    seen = (Event.model_validate(each).audience.admits(table.viewer) for each in entry.events)
    return table.viewer.seat not in table.characters or any(seen)


def misfits(table: Table) -> Iterator[tuple[Entry, str]]:
    """The set-aside moves that posting the draft as it stands would drop, and why."""
    if not table.game.set_aside or table.state.phase != "rolled":
        return
    state = table.rules.apply(table.state, PostTurn(), table.context).state
    # The reason can give away a secret order, which a GM who also plays may not know yet.
    plays = table.viewer.seat in table.characters
    for entry in reopening.set_aside(table.game):
        try:
            state = reopening.again(table.rules, state, entry, table.context).state
        except Refusal as refusal:
            if may_know_of(entry, table):
                yield entry, "" if plays else refusal.text
