"""Who came and went, noted in the journal so that a reopened turn can be played through again."""

from dataclasses import replace
from typing import Any, NamedTuple

from apps.engine.audiences import NOBODY, Roster, SeatId
from apps.engine.events import Event
from apps.games.models import Entry, Game

KIND = "seats_change"


class SeatChange(NamedTuple):
    entry: int  # its number
    came: list[SeatId]
    went: list[SeatId]
    appointed: list[SeatId]  # as GMs
    dismissed: list[SeatId]


def noted(was: Roster, now: Roster) -> list[Event]:
    facts: dict[str, Any] = {
        "came": sorted(now.seats - was.seats),
        "went": sorted(was.seats - now.seats),
        "appointed": sorted(now.gms - was.gms),
        "dismissed": sorted(was.gms - now.gms),
    }
    event = Event(kind=KIND, text="The seats change.", audience=NOBODY, quiet=True, facts=facts)
    return [event] if any(facts.values()) else []


def since(game: Game, number: int) -> list[SeatChange]:
    entries = game.entries.filter(kind=Entry.Kind.TABLE, number__gt=number).order_by("number")
    return [
        SeatChange(entry, **each["facts"])
        for entry, events in entries.values_list("number", "events")
        for each in events
        if each["kind"] == KIND
    ]


def before(changes: list[SeatChange], roster: Roster) -> Roster:
    """The roster as it was before these changes, which are the latest."""
    for change in reversed(changes):
        roster = replace(
            roster,
            seats=roster.seats.difference(change.came).union(change.went),
            left=roster.left.difference(change.went).union(change.came),
            gms=roster.gms.difference(change.appointed).union(change.dismissed),
        )
    return roster
