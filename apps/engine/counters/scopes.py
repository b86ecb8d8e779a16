"""The names that each formula may use, and what each of them stands for."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from apps.engine.counters.spelling import can_be_named, name_key
from apps.engine.counters.terms import Clause, Counter, Vocabulary
from apps.engine.formulas import Formula, parts_of, read_formula

AMOUNT, MANA, TARGETS = "amount", "mana", "target."


@lru_cache(maxsize=2048)
def parsed(text: str, names: tuple[str, ...]) -> tuple[Formula, tuple[str, ...]]:
    """A formula, and the names that it uses."""
    formula = read_formula(text, names)
    return formula, tuple(dict.fromkeys(e for e in parts_of(formula) if isinstance(e, str)))


class Scopes:
    def __init__(
        self, words: Vocabulary, counters: Sequence[Counter], clauses: Sequence[Clause]
    ) -> None:
        self.words, self.counters, self.clauses = words, counters, clauses
        self._by_key = {name_key(each.name): each for each in counters}
        self.figures = (*words.own_figures, *words.world_figures, AMOUNT)

    def counter(self, name: str) -> Counter | None:
        return self._by_key.get(name_key(name))

    def counter_in_a_formula(self, name: str) -> Counter | None:
        name = name.removeprefix(TARGETS)
        return None if name in self.figures else self.counter(name)

    def _usable(self, counters: Iterable[Counter]) -> list[str]:
        taken = set(map(name_key, self.figures))
        return [c.name for c in counters if can_be_named(c.name) and name_key(c.name) not in taken]

    @cached_property
    def of_the_world(self) -> tuple[str, ...]:
        worlds = (each for each in self.counters if each.is_the_worlds)
        return (*self._usable(worlds), *self.words.world_figures)

    @cached_property
    def _own(self) -> tuple[str, ...]:
        own = (each for each in self.counters if not each.is_the_worlds)
        return (*self._usable(own), *self.words.own_figures)

    @cached_property
    def of_a_subject(self) -> tuple[str, ...]:
        return (*self._own, *self.of_the_world)

    def of(self, part: Counter | Clause) -> tuple[str, ...]:
        if isinstance(part, Counter):
            return self.of_the_world if part.is_the_worlds else self.of_a_subject
        if part.scope:
            return self.of_the_world
        targets = [TARGETS + name for name in self._own if part.target]
        return (*self.of_a_subject, *targets, *([AMOUNT] if part.asks else []))

    def formulas_behind(self, name: str) -> list[tuple[Formula, tuple[str, ...]]]:
        """Those that are worked out whenever this name is."""
        if name.removeprefix(TARGETS) == MANA and self.words.has_mana:
            return [parsed(each.mana, self.of(each)) for each in self.clauses if each.mana]
        counter = self.counter_in_a_formula(name)
        return [parsed(counter.formula, self.of(counter))] if counter and counter.formula else []
