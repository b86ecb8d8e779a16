"""Changes to the Hierarchy. Each follows its rule's identity, not its cell."""

from abc import abstractmethod
from datetime import time
from typing import Literal

from pydantic import BaseModel

from apps.elemental_oblivion.rules import limits
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.hierarchy import Hierarchy, Rule
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.calendars import Weekday
from apps.engine.counters.checking import check_mechanics
from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.terms import Clause, CounterTerms
from apps.engine.events import Refusal
from apps.engine.protocol import copied
from apps.engine.text import counted, listed


class Change(BaseModel):
    @abstractmethod
    def alter(self, rules: Hierarchy, *, free: bool) -> str:
        """Make the change or refuse it. Returns what it did, to complete "A proposal to ..."."""

    @property
    def touches(self) -> list[int]:
        return []

    def applied(self, rules: Hierarchy, *, free: bool) -> tuple[Hierarchy, str]:
        """The rules that it does not touch are shared with `rules`, not copied."""
        touched = self.touches
        own = [copied(rule) if rule.id in touched else rule for rule in rules.rules]
        after = rules.model_copy(update={"rules": own})
        gist = self.alter(after, free=free)
        limits.check_playable(after)
        return after, gist


class OnRule(Change):
    rule: int

    @property
    def touches(self) -> list[int]:
        return [self.rule]

    def find(self, rules: Hierarchy) -> tuple[int, Rule]:
        cell = rules.cell_of(self.rule)
        return cell, rules.at(cell)


class Shift(OnRule):
    kind: Literal["shift"] = "shift"
    by: int

    def alter(self, rules: Hierarchy, *, free: bool) -> str:
        cell, _ = self.find(rules)
        if not free:
            rules.require(Law.SHIFTS, "moving rules", Topic.CHANGES)
        targets = limits.shift_targets(rules, cell, free=free)
        if cell + self.by not in targets:
            can = (
                f"only to another cell from {targets[0]} to {targets[-1]}" if targets else "nowhere"
            )
            raise Refusal(f"Rule {cell} can move {can}.", Topic.CHANGES)
        rules.rules.insert(cell + self.by - 1, rules.rules.pop(cell - 1))
        way = "lower" if self.by > 0 else "raise"
        return f"{way} rule {cell} by {counted(abs(self.by), 'cell')}, to {cell + self.by}"


class Renumber(OnRule):
    kind: Literal["renumber"] = "renumber"
    old: list[int]
    new: list[int]

    def alter(self, rules: Hierarchy, *, free: bool) -> str:
        cell, rule = self.find(rules)
        numbers, steps = rule.numbers, []
        if len(numbers) != len(self.old):
            raise Refusal(f"Rule {cell} no longer has those numbers.", Topic.VOID)
        for index, (old, new) in enumerate(zip(self.old, self.new, strict=True)):
            if old != new:
                self._check(rules, cell, now=numbers[index], old=old, new=new, free=free)
                numbers[index] = new
                steps.append(f"{old:,} to {new:,}")
        if not steps:
            raise Refusal(f"That would leave rule {cell} as it is.", Topic.CHANGES)
        rule.set_numbers(numbers)
        return f"change {listed(steps)} in rule {cell}"

    def _check(
        self, rules: Hierarchy, cell: int, *, now: int, old: int, new: int, free: bool
    ) -> None:
        if now != old:
            raise Refusal(f"Rule {cell} now says {now:,}, not {old:,}.", Topic.VOID)
        allowed = limits.number_range(rules, cell, old, free=free)
        if allowed is not None and new not in allowed:
            can = (
                f"can become only {allowed[0]:,} to {allowed[-1]:,}"
                if len(allowed) > 1
                else "is fixed"
            )
            raise Refusal(
                f"In its Quarter, rule {cell}'s {old:,} {can} ({rules.cite(Law.WORDING_LIMITS)}).",
                Topic.CHANGES,
            )


class Reword(OnRule):
    kind: Literal["reword"] = "reword"
    text: str
    enforced: bool = True
    numbers: list[int] | None = None
    days: list[Weekday] | None = None
    at: time | None = None
    counters: list[tuple[str, CounterTerms]] | None = None  # None leaves them as they are
    clauses: list[Clause] | None = None

    def alter(self, rules: Hierarchy, *, free: bool) -> str:
        cell, rule = self.find(rules)
        limits.require_bottom(rules, cell, Law.WORDING_LIMITS, "reworded", free=free)
        before = rule.model_copy(deep=True)
        self.set_mechanic(rule)
        if rule.enforced:
            self._set_figures(rule, cell)
        rule.set_text(self.text, formerly=before.mechanisms)
        parts = {"mechanisms", "counters", "clauses"}
        if rule.text == before.text and all(getattr(rule, p) == getattr(before, p) for p in parts):
            raise Refusal(f"That would leave rule {cell} as it is.", Topic.CHANGES)
        if self.enforced and rule.sentences != before.sentences:
            return f"reword rule {cell}, and change its counters or clauses"
        if not before.enforced:
            return f"reword rule {cell}"
        fate = "keeping its mechanism" if self.enforced else "switching its mechanism off"
        return f"reword rule {cell}, {fate}"

    def set_mechanic(self, rule: Rule) -> None:
        counters = list(rule.counter_terms.items()) if self.counters is None else self.counters
        clauses = rule.clauses if self.clauses is None else self.clauses
        if not self.enforced:  # its tallies stay, for the Keeper to keep by hand
            rule.mechanisms, clauses = [], []
            counters = [
                (name, CounterTerms(per=terms.per, holds=terms.holds, was=terms.was))
                for name, terms in counters
                if not terms.formula
            ]
        rule.redefine(counters, clauses)

    def _set_figures(self, rule: Rule, cell: int) -> None:
        if self.numbers is not None:
            founding = sum(len(each.numbers) for each in rule.mechanisms)
            if len(self.numbers) not in (founding, len(rule.numbers)):
                has = counted(len(rule.numbers), "live number")
                raise Refusal(f"Rule {cell} has {has}. Give them all.", Topic.LIVE_NUMBERS)
            rule.set_numbers([*self.numbers, *rule.numbers[len(self.numbers) :]])
        if self.days is None and self.at is None:
            return
        heart = next((each for each in rule.mechanisms if each.law == Law.HEART), None)
        if heart is None:
            raise Refusal(f"Rule {cell} does not say when the Heart beats.", Topic.LIVE_NUMBERS)
        heart.days, heart.at = self.days or heart.days, heart.at if self.at is None else self.at


class Repeal(OnRule):
    kind: Literal["repeal"] = "repeal"

    def alter(self, rules: Hierarchy, *, free: bool) -> str:
        cell, _ = self.find(rules)
        limits.require_bottom(rules, cell, Law.REPEAL_AT_THE_BOTTOM, "repealed", free=free)
        del rules.rules[cell - 1]
        try:
            check_mechanics(WORDS, rules.counters, rules.clauses)
        except Refusal as refusal:
            raise Refusal(f"Another rule needs its counters. {refusal.text}", Topic.VOID) from None
        return f"repeal rule {cell}"


def _require_pairs(rules: Hierarchy, cell: int, done: str, *, free: bool) -> None:
    if not free:
        rules.require(Law.SPLIT_AND_MERGE, "splitting and merging", Topic.CHANGES)
    limits.require_bottom(rules, cell, Law.SPLIT_AND_MERGE, done, free=free)


class Split(OnRule):
    kind: Literal["split"] = "split"
    text: str
    second: str
    keeps: Literal["first", "second"] = "first"

    def alter(self, rules: Hierarchy, *, free: bool) -> str:
        cell, rule = self.find(rules)
        _require_pairs(rules, cell, "split", free=free)
        fate = f", the {self.keeps} half keeping its mechanism" if rule.enforced else ""
        half = rules.new_rule(self.second)
        if self.keeps == "second" and rule.runs_by_itself:
            half.counters, half.clauses, rule.counters, rule.clauses = (
                rule.counters,
                rule.clauses,
                [],
                [],
            )
        if self.keeps == "second":
            half.mechanisms, rule.mechanisms = rule.mechanisms, []
        rule.set_text(self.text)
        half.set_text(self.second)
        rules.rules.append(half)
        return f"split rule {cell}{fate}"


class Merge(OnRule):
    kind: Literal["merge"] = "merge"
    other: int
    text: str

    @property
    def touches(self) -> list[int]:
        return [self.rule, self.other]

    def alter(self, rules: Hierarchy, *, free: bool) -> str:
        higher, lower = sorted(map(rules.cell_of, self.touches))
        if higher == lower:
            raise Refusal("A merge takes two different rules.", Topic.CHANGES)
        _require_pairs(rules, higher, "merged", free=free)
        kept, gone = rules.at(higher), rules.rules.pop(lower - 1)
        kept.mechanisms += gone.mechanisms
        kept.counters += gone.counters
        kept.clauses += gone.clauses
        kept.set_text(self.text)
        return f"merge rules {higher} and {lower}"


class AddRule(Change, Mechanic):
    kind: Literal["add_rule"] = "add_rule"
    text: str
    cell: int | None = None  # None: after the last rule

    def alter(self, rules: Hierarchy, *, free: bool) -> str:
        last = len(rules.rules) + 1
        cell = self.cell or last
        if cell > last or (cell < last and not free and rules.has(Law.ADD_AT_THE_END)):
            raise Refusal(f"A new rule goes after the last, in cell {last}.", Topic.CHANGES)
        rule = rules.new_rule(self.text)
        rule.counters = [counter.model_copy(deep=True) for counter in self.counters]
        rule.clauses = list(self.clauses)
        rules.rules.insert(cell - 1, rule)
        counters = listed([f"“{each.name}” (per {each.per.title()})" for each in self.counters])
        where = f" in cell {cell}" if self.cell else ""
        return f"add a rule{where}" + (f", which counts {counters}" if counters else "")
