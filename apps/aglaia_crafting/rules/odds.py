"""The exact chances of an order, before it is given. No dice are drawn."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import get_args

from apps.aglaia_crafting.rules import attempt, rewards
from apps.aglaia_crafting.rules.numbers import DIE, Result
from apps.aglaia_crafting.rules.state import Creator, Die, Order, State
from apps.engine.events import Term


@dataclass(frozen=True)
class Span:
    least: int
    most: int

    @classmethod
    def of(cls, values: list[int]) -> "Span":
        return cls(min(values), max(values))

    def __str__(self) -> str:
        return f"{self.least:,}" if self.least == self.most else f"{self.least:,} to {self.most:,}"


@dataclass(frozen=True)
class Odds:
    terms: list[Term]
    bonus: int
    chances: dict[Result, int]  # faces out of 100, and so percent
    experience: Span
    units: Span
    base_influence: Span
    award: Span
    critical_award: Span

    @property
    def to_succeed(self) -> int:
        return sum(self.chances[result] for result in attempt.SUCCESSES)


def odds(creator: Creator, order: Order, state: State) -> Odds:
    rules = state.house_rules
    terms = attempt.standing_terms(creator, order, state)
    if order.modifier:
        terms.append(attempt.modifier_term(order.modifier, order.modifier_reason))
    bonus = sum(term.value for term in terms)
    totals = [face + bonus for face in range(1, DIE + 1)]
    results = Counter(attempt.judge(total, rules) for total in totals)
    # Each reward only rises or only falls with a die, so its extremes lie at the corners.
    ends = [Die(face=1, roll=0), Die(face=DIE, roll=0)]
    put_in = rewards.worth(creator, order)
    corners = [
        rewards.reward(order.action, rules, put_in=put_in, second=second, third=third)
        for second, third in product(ends, ends)
    ]
    return Odds(
        terms=terms,
        bonus=bonus,
        chances={result: results[result] for result in get_args(Result)},
        experience=Span.of([attempt.experience(order.action, total) for total in totals]),
        units=Span.of([corner.count for corner in corners]),
        base_influence=Span.of([corner.base_influence for corner in corners]),
        award=Span.of([corner.award.total for corner in corners]),
        critical_award=Span.of([rewards.doubled(corner.award, rules).total for corner in corners]),
    )
