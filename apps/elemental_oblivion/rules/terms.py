"""The arguments of a motion, an amendment or a proposal in a break, and the Act that they mean."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field

from apps.elemental_oblivion.rules import acts, changes
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import AnyCaseElement, Pawns
from apps.elemental_oblivion.rules.hierarchy import Rule
from apps.elemental_oblivion.rules.moves import numbered
from apps.elemental_oblivion.rules.state import (
    Act,
    NewKeeper,
    Overturn,
    Remedy,
    State,
    Trade,
    Transfer,
    Words,
)
from apps.engine.audiences import SeatId
from apps.engine.calendars import WallTime, Weekday
from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.terms import Clauses, CounterTable
from apps.engine.events import Refusal
from apps.engine.moves import Amount, Count, Move
from apps.engine.text import Prose

LONGEST_RULE = 4000
RuleText = Annotated[Prose, Field(min_length=1, max_length=LONGEST_RULE)]
Kind = Literal[
    "shift",
    "renumber",
    "reword",
    "repeal",
    "split",
    "merge",
    "add_rule",
    "transfer",
    "trade",
    "keeper",
    "ruling",
    "clarification",
    "remedy",
    "overturn",
    "question",
]
T = TypeVar("T")


def _need(value: T | None, what: str) -> T:
    if value is None:
        raise Refusal(f"This kind of motion needs {what}.", Topic.CONTESTS)
    return value


class Terms(Move):
    """`rule`, `other` and `to` are cells as they now stand."""

    kind: Kind
    rule: Count | None = None
    to: Count | None = None
    old: Amount | None = None
    new: Amount | None = None
    index: Count | None = None  # which of the rule's numbers, from 1
    numbers: list[Amount] | None = None
    text: RuleText | None = None
    enforced: bool = True
    days: Annotated[list[Weekday], Field(min_length=1)] | None = None
    time: WallTime | None = None
    second: RuleText | None = None
    keeps: Literal["first", "second"] = "first"
    other: Count | None = None
    counters: CounterTable | None = None
    clauses: Clauses | None = None
    gain: AnyCaseElement | None = None
    lose: AnyCaseElement | None = None
    gives: dict[SeatId, AnyCaseElement] = {}
    mage: SeatId | None = None
    strengths: dict[AnyCaseElement, Amount] = {}
    pawns: dict[SeatId, Pawns] = {}
    before: Count | None = None
    prophecy: Count | None = None

    def act(self, state: State, seats: frozenset[SeatId]) -> Act:
        match self.kind:
            case "transfer":
                gain, lose = _need(self.gain, "an element to gain"), _need(self.lose, "one to lose")
                points = state.hierarchy.number(Law.TRANSFERS) or 0
                return Transfer(gain=gain, lose=lose, points=points)
            case "trade":
                return Trade(gives=list(self.gives.items()))
            case "keeper":
                if self.mage not in seats:
                    raise Refusal("Name someone at this table to be Keeper.", Topic.KEEPER)
                return NewKeeper(seat=_need(self.mage, "a Keeper"))
            case "ruling" | "clarification" | "question":
                return Words(kind=self.kind, text=self._text)
            case "remedy":
                strengths = acts.changes_to(state, self.strengths)
                return Remedy(
                    text=self._text, strengths=strengths, pawns=self.pawns, before=self.before
                )
            case "overturn":
                number = _need(self.prophecy, "a prophecy")
                marked = numbered(
                    state.prophecies, number, "Prophecy", Topic.PROPHECIES
                ).counts_from
                return Overturn(prophecy=number, to="unfulfilled" if marked else "fulfilled")
            case "add_rule":
                new = Mechanic()
                new.redefine((self.counters or {}).items(), self.clauses or ())
                return changes.AddRule(text=self._text, cell=self.to, **dict(new))
        return self._change_to_a_rule(state)

    @property
    def _text(self) -> str:
        return _need(self.text, "its text")

    def _change_to_a_rule(self, state: State) -> Act:
        cell = _need(self.rule, "a rule")
        rule = state.hierarchy.at(cell)
        match self.kind:
            case "shift":
                return changes.Shift(rule=rule.id, by=_need(self.to, "a cell to move to") - cell)
            case "renumber":
                return changes.Renumber(rule=rule.id, old=rule.numbers, new=self._numbers(rule))
            case "reword":
                return changes.Reword(
                    rule=rule.id,
                    text=self._text,
                    enforced=self.enforced,
                    numbers=self.numbers,
                    days=self.days,
                    at=self.time,
                    counters=None if self.counters is None else list(self.counters.items()),
                    clauses=self.clauses,
                )
            case "split":
                second = _need(self.second, "the text of the second half")
                return changes.Split(rule=rule.id, text=self._text, second=second, keeps=self.keeps)
            case "merge":
                other = state.hierarchy.at(_need(self.other, "another rule"))
                return changes.Merge(rule=rule.id, other=other.id, text=self._text)
        return changes.Repeal(rule=rule.id)

    def _numbers(self, rule: Rule) -> list[int]:
        numbers = rule.numbers
        if self.numbers is not None and len(self.numbers) == len(numbers):
            return self.numbers
        places = [
            place
            for place, number in enumerate(numbers, start=1)
            if number == self.old and self.index in (None, place)
        ]
        if len(places) != 1:
            has = ", ".join(map(str, numbers)) or "none"
            raise Refusal(
                f"Say which one number to change. Rule {self.rule}'s are: {has}.",
                Topic.LIVE_NUMBERS,
            )
        numbers[places[0] - 1] = _need(self.new, "the new number")
        return numbers
