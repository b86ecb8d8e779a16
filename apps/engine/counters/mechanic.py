"""Counters and clauses that were written together, and how they are rewritten."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from apps.engine.counters.spelling import name_key, with_figures, with_names
from apps.engine.counters.terms import Clause, Counter, CounterTerms
from apps.engine.ids import id_from
from apps.engine.moves import parse
from apps.engine.text import fold

FORMULAS = ("if", "add", "set", "mana", "wins")
LIMITS = {"start": "start", "least": "lowest", "most": "highest"}


def _rewritten(clause: Clause, change: Callable[[str, Any], Any]) -> Clause:
    """With `change` made to each part of it and of its effects, in the order that they are read."""

    def parts(written: dict[str, Any]) -> dict[str, Any]:
        return {
            key: list(map(parts, part)) if key == "then" else change(key, part)
            for key, part in written.items()
        }

    return parse(Clause, parts(clause.model_dump(exclude_defaults=True)))


class Mechanic(BaseModel):
    counters: list[Counter] = []
    clauses: list[Clause] = []

    @property
    def counter_terms(self) -> dict[str, CounterTerms]:
        return {each.name: each.terms for each in self.counters}

    @property
    def runs_by_itself(self) -> bool:
        """Whether it is more than tallies for someone to keep by hand."""
        return bool(self.clauses) or not all(each.is_a_plain_tally for each in self.counters)

    def redefine(
        self, wanted: Iterable[tuple[str, CounterTerms]], clauses: Sequence[Clause]
    ) -> None:
        """A counter keeps its values if it keeps its kind, and its name or says what that was."""
        left, ids = {fold(each.name): each for each in self.counters}, {c.id for c in self.counters}
        wanted, self.counters, renamed = list(wanted), [], {}
        formerly = {name: left.pop(fold(terms.was), None) for name, terms in wanted if terms.was}
        for name, terms in wanted:
            old = formerly.get(name) or left.pop(fold(name), None)
            counter = Counter(name=name, **terms.model_dump(exclude={"was"}))
            counter.id = old.id if old else id_from(name, unlike=ids)
            if old and (old.per, old.holds) == (counter.per, counter.holds) and not counter.formula:
                counter.values = dict(old.values)
            if old and not any(name_key(old.name) == name_key(other) for other, _ in wanted):
                renamed[name_key(old.name)] = name
            ids.add(counter.id)
            self.counters.append(counter)
        self.clauses = list(clauses)
        if renamed:
            self._follow(renamed)

    def _follow(self, renamed: Mapping[str, str]) -> None:
        def change(key: str, part: Any) -> Any:
            if key == "counter":
                return renamed.get(name_key(part), part)
            return with_names(part, renamed) if key in FORMULAS else part

        self.clauses = [_rewritten(each, change) for each in self.clauses]
        for counter in self.counters:
            counter.formula = with_names(counter.formula, renamed)

    def refigure(self, change: Callable[[int, str], int]) -> None:
        """Put each figure through `change`, with a label for it. A minus sign stays as it is."""

        def formula(text: str, of: str) -> str:
            return with_figures(text, lambda old: change(old, f"{of}: the {old} in “{text}”"))

        def part(key: str, value: Any) -> Any:
            if key == "times":
                return change(value, f"{title}: how often")
            return formula(value, title) if key in FORMULAS else value

        for counter in self.counters:
            for key, label in LIMITS.items():
                if type(old := getattr(counter, key)) is int:
                    below = ", below zero" * (old < 0)
                    new = change(abs(old), f"{counter.name}: {label}{below}")
                    setattr(counter, key, -new if below else new)
            counter.formula = formula(counter.formula, counter.name)
        for place, clause in enumerate(self.clauses):
            title = clause.action or f"Clause {place + 1}"
            self.clauses[place] = _rewritten(clause, part)

    @property
    def figures(self) -> list[tuple[int, str]]:
        found: list[tuple[int, str]] = []

        def note(figure: int, label: str) -> int:
            found.append((figure, label))
            return figure

        counters = [each.model_copy() for each in self.counters]
        Mechanic(counters=counters, clauses=list(self.clauses)).refigure(note)
        return found
