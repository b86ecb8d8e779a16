"""Playing a ruleset on paper: no database, and a clock that moves when told to."""

import pytest

from apps.engine.audiences import Roster
from apps.engine.events import Refusal, wrong_workings
from apps.engine.rehearsal import Rehearsal


class Paper(Rehearsal):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.events = []

    def step(self, rule, actor, source):
        events = super().step(rule, actor, source)
        assert [*self.rules.faults(self.state), *wrong_workings(events)] == []
        # Through JSON with its keys shuffled, as PostgreSQL would hand it back.
        stored = _reversed_keys(self.state.model_dump(mode="json"))
        self.state = self.rules.state_type.model_validate(stored)
        self.events += events
        return events

    def refused(self, seat, move, /, because, **arguments):
        before = self.state.model_copy(deep=True)
        with pytest.raises(Refusal, match=because):
            self.do(seat, move, **arguments)
        assert self.state == before

    def reseat(self, *players):
        self.roster = Roster(frozenset({"gm", *players}), self.roster.gms)
        return self.step(lambda c: self.rules.reseat(self.state, c), None, self.source)

    def duties(self, seat):
        return [d.text for d in self.rules.duties(self.state, self.roster) if d.seat == seat]


def _reversed_keys(value):
    if isinstance(value, dict):
        return {key: _reversed_keys(value[key]) for key in sorted(value, reverse=True)}
    return [_reversed_keys(each) for each in value] if isinstance(value, list) else value
