"""Who came and went, noted in the journal so that a reopened turn can be played through again."""

from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from apps.engine.audiences import NOBODY, Roster, SeatId
from apps.engine.events import Event
from apps.games.models import Entry, Game

KIND = "seats_change"


class SeatChange(NamedTuple):
    entry: int  # its number
    came: frozenset[SeatId]
    went: frozenset[SeatId]


def noted(was: Set[SeatId], now: Set[SeatId]) -> list[Event]:
    facts = {"came": sorted(now - was), "went": sorted(was - now)}
    event = Event(kind=KIND, text="The seats change.", audience=NOBODY, quiet=True, facts=facts)
    return [event] if was != now else []


def since(game: Game, number: int) -> list[SeatChange]:
    entries = game.entries.filter(kind=Entry.Kind.TABLE, number__gt=number).order_by("number")
    return [
        SeatChange(entry, frozenset(each["facts"]["came"]), frozenset(each["facts"]["went"]))
        for entry, events in entries.values_list("number", "events")
        for each in events
        if each["kind"] == KIND
    ]


def before(changes: list[SeatChange], roster: Roster) -> Roster:
    """The roster as it was before these changes, which are the latest."""
    for _, came, went in reversed(changes):
        roster = replace(roster, seats=roster.seats - came | went, left=roster.left - went | came)
    return roster
