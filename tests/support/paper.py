"""Playing a ruleset on paper: no database, and a clock that moves when told to."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from apps.engine.audiences import Roster, Viewer
from apps.engine.dice import Dice, RandomSource, ScriptedSource
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.engine.protocol import Context
from tests.support.games import MONDAY


class Paper:
    def __init__(self, rules, players, *, zone="UTC", now=MONDAY, seed=0, **house_rules):
        self.rules, self.zone, self.now = rules, ZoneInfo(zone), now
        self.roster = Roster(frozenset({"gm", *players}), frozenset({"gm"}))
        self.state = rules.opening(house_rules=parse(rules.house_rules_type, house_rules), now=now)
        self.source = RandomSource(seed)
        self.rolls, self.events = [], []

    def _step(self, step, actor, source):
        dice = Dice(source, len(self.rolls))
        outcome = step(Context(actor, self.roster, self.now, self.zone, dice))
        # Through JSON with its keys shuffled, as PostgreSQL would hand it back.
        stored = _reversed_keys(outcome.state.model_dump(mode="json"))
        self.state = self.rules.state_type.model_validate(stored)
        self.rolls += dice.drawn
        self.events += outcome.events
        return outcome.events

    def do(self, seat, move, /, *, dice=None, **arguments):
        source = self.source if dice is None else ScriptedSource(dice)
        parsed = parse(self.rules.moves[move], arguments)
        events = self._step(lambda c: self.rules.apply(self.state, parsed, c), seat, source)
        if dice is not None:
            source.check_all_used()
        return events

    def refused(self, seat, move, /, because, **arguments):
        before = self.state.model_copy(deep=True)
        with pytest.raises(Refusal, match=because):
            self.do(seat, move, **arguments)
        assert self.state == before

    def next_deadline(self):
        return min(self.rules.deadlines(self.state), key=lambda each: each.at, default=None)

    def wait(self, until=None, *, dice=None, **duration):
        """Until a time, for a duration, or else until the next deadline."""
        until = until or (self.now + timedelta(**duration) if duration else self.next_deadline().at)
        source, events = self.source if dice is None else ScriptedSource(dice), []
        while (due := self.next_deadline()) and due.at <= until:
            self.now = due.at
            events += self._step(
                lambda c, name=due.name: self.rules.meet_deadline(self.state, name, c), None, source
            )
        self.now = until
        if dice is not None:
            source.check_all_used()
        return events

    def reseat(self, *players):
        self.roster = Roster(frozenset({"gm", *players}), self.roster.gms)
        return self._step(lambda c: self.rules.reseat(self.state, c), None, self.source)

    def view(self, seat=None):
        return self.rules.view(self.state, Viewer(seat, seat in self.roster.gms))

    def duties(self, seat):
        return [d.text for d in self.rules.duties(self.state, self.roster) if d.seat == seat]


def _reversed_keys(value):
    if isinstance(value, dict):
        return {key: _reversed_keys(value[key]) for key in sorted(value, reverse=True)}
    return [_reversed_keys(each) for each in value] if isinstance(value, list) else value
