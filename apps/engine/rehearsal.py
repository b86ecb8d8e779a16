"""A ruleset played with no database, as the worked examples on its rule pages are."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.dice import Dice, RandomSource, Roll, ScriptedSource, Source
from apps.engine.events import Event
from apps.engine.moves import parse
from apps.engine.protocol import AnyRuleset, Context, Outcome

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
        dice = Dice(source, len(self.rolls))
        outcome = rule(Context(actor, self.roster, self.now, self.zone, dice))
        self.state = outcome.state
        self.rolls += dice.drawn
        return outcome.events

    def do(
        self, seat: SeatId, move: str, /, *, dice: Iterable[int] | None = None, **arguments: object
    ) -> list[Event]:
        script = None if dice is None else ScriptedSource(dice)
        parsed = parse(self.rules.moves[move], arguments)
        events = self.step(
            lambda context: self.rules.apply(self.state, parsed, context),
            seat,
            script or self.source,
        )
        if script:
            script.check_all_used()
        return events

    def view(self, seat: SeatId | None = None) -> Any:
        return self.rules.view(self.state, Viewer(seat, seat in self.roster.gms))
