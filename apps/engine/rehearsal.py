"""A ruleset played with no database, as the worked examples on its rule pages are."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.context import Context
from apps.engine.dice import Dice, RandomSource, Roll, ScriptedSource, Source
from apps.engine.events import Event
from apps.engine.moves import parse
from apps.engine.playing import make, moves_of
from apps.engine.protocol import AnyRuleset, Deadline, Outcome

A_MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)


class Rehearsal:
    def __init__(
        self,
        rules: AnyRuleset,
        players: Iterable[SeatId],
        *,
        zone: str = "UTC",
        now: datetime = A_MONDAY,
        seed: int = 0,
        **house_rules: object,
    ) -> None:
        self.rules, self.zone, self.now = rules, ZoneInfo(zone), now
        self.roster = Roster(frozenset({"gm", *players}), frozenset({"gm"}))
        self.state = rules.opening(house_rules=parse(rules.house_rules_type, house_rules), now=now)
        self.source: Source = RandomSource(seed)
        self.rolls: list[Roll] = []

    def step(
        self, rule: Callable[[Context], Outcome[Any]], actor: SeatId | None, source: Source
    ) -> list[Event]:
        dice = Dice(source, sum(roll.log == "rules" for roll in self.rolls))
        outcome = rule(Context(self.rules, actor, self.roster, self.now, self.zone, dice))
        self.state = outcome.state
        self.rolls += dice.drawn
        return outcome.events

    @contextmanager
    def _scripted(self, faces: Iterable[int] | None) -> Iterator[Source]:
        script = None if faces is None else ScriptedSource(faces)
        yield script or self.source
        if script:
            script.check_all_used()

    def do(
        self, seat: SeatId, move: str, /, *, dice: Iterable[int] | None = None, **arguments: object
    ) -> list[Event]:
        parsed = parse(moves_of(self.rules)[move], arguments)
        with self._scripted(dice) as source:
            return self.step(
                lambda context: make(self.state, parsed.pinned(self.state, context), context),
                seat,
                source,
            )

    def next_deadline(self) -> Deadline | None:
        return min(self.rules.deadlines(self.state), key=lambda each: each.at, default=None)

    def wait(
        self, until: datetime | None = None, *, dice: Iterable[int] | None = None, **duration: float
    ) -> list[Event]:
        """Move the clock to a time, by a duration, or else to the next deadline."""
        first, events = self.next_deadline(), []
        until = until or (first.at if first and not duration else self.now + timedelta(**duration))
        with self._scripted(dice) as source:
            while (due := self.next_deadline()) and due.at <= until:
                self.now = due.at
                events += self.step(
                    partial(self.rules.meet_deadline, self.state, due.name), None, source
                )
        self.now = until
        return events

    def view(self, seat: SeatId | None = None) -> Any:
        return self.rules.view(self.state, Viewer(seat, seat in self.roster.gms))
