"""The journal keeps enough to rebuild any past state without the rules."""

import json
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

import jsonpatch
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Replace

from apps.engine.audiences import SeatId, Viewer
from apps.engine.events import Event
from apps.engine.wording import named
from apps.games.batches import one_by_one
from apps.games.models import Entry, Game
from apps.games.patches import patch

SNAPSHOT_EVERY = 100

Stored = dict[str, Any]


def note_change(entry: Entry, *, before: Stored | None, after: Stored) -> None:
    """Give an unsaved entry its patch or, if due or if there is no `before`, a snapshot."""
    if before is None or entry.number % SNAPSHOT_EVERY == 0:
        entry.snapshot = after
    else:
        entry.patch = list(patch(before, after))


def state_after(game: Game, number: int) -> tuple[Stored, int]:
    """The state as entry `number` left it, with its version."""
    entries = game.entries.filter(number__lte=number)
    base = entries.filter(snapshot__isnull=False).latest("number")
    state: Any = base.snapshot
    for steps in entries.filter(number__gt=base.number).order_by("number").values_list("patch"):
        state = jsonpatch.apply_patch(state, steps[0], in_place=True)
    return state, base.state_version


def undoable(game: Game) -> QuerySet[Entry]:
    return game.entries.filter(void=False).exclude(kind=Entry.Kind.TABLE)


def read(
    entries: QuerySet[Entry], viewer: Viewer, *, count: int
) -> list[tuple[Entry, list[Event]]]:
    """The newest entries that this viewer may know of, each with the events that they may see."""
    newest = one_by_one(entries.defer("patch", "snapshot", "arguments"), 2 * count, by="-number")
    lines = (
        (entry, [e for e in map(Event.model_validate, entry.events) if e.audience.admits(viewer)])
        for entry in newest
    )
    return list(islice((line for line in lines if line[1]), count))


def facts(game: Game, kind: str, moves: Collection[str]) -> Iterator[Stored]:
    """The facts of each standing event of one kind, oldest first, whoever may know of them."""
    entries = game.entries.filter(void=False, move__in=moves).order_by("number")
    for events in entries.values_list("events", flat=True):
        yield from (each["facts"] for each in events if each["kind"] == kind)


def credit(game: Game, old: SeatId, new: SeatId) -> None:
    """Put a seat's past entries and rolls under the key of `new`, when it changes hands."""
    was, now = (json.dumps(named(key))[1:-1] for key in (old, new))
    for entry in one_by_one(game.entries.only("events", "game"), 500):
        if was in (events := json.dumps(entry.events)):
            game.entries.filter(pk=entry.pk).update(events=json.loads(events.replace(was, now)))
    # A move keeps its seat, since a reopened turn may have to make it again.
    game.entries.filter(actor=old, kind=Entry.Kind.TABLE).update(actor=new)
    game.entries.filter(Q(actor=old, former_seat="") | Q(former_seat=old)).update(former_seat=new)
    game.rolls.update(label=Replace("label", Value(named(old)), Value(named(new))))


def first_public(entries: QuerySet[Entry]) -> Entry | None:
    """The oldest that everyone may know of. The time of any other is a secret."""
    for entry in one_by_one(entries.defer("patch", "snapshot"), 50, by="number"):
        if any(Event.model_validate(each).audience.everyone for each in entry.events):
            return entry
    return None
