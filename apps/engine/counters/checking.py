"""All that is checked when counters and clauses are written, so that none can fail in play."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from apps.engine.counters.scopes import MANA, TARGETS, Scopes, parsed
from apps.engine.counters.spelling import can_be_named, name_key
from apps.engine.counters.terms import (
    MOST_CLAUSES,
    MOST_COUNTERS,
    Adjustment,
    Clause,
    Counter,
    Vocabulary,
)
from apps.engine.events import Refusal
from apps.engine.formulas import Formula, NotUnderstood, dice_in, parts_of
from apps.engine.handfuls import LONGEST_CHAIN, MOST_DICE
from apps.engine.moves import LARGEST_NUMBER
from apps.engine.text import fold, listed

MOST_WORK = 5000  # numbers, names, signs and dice that all the clauses go through for one subject


def check_mechanics(
    words: Vocabulary, counters: Sequence[Counter], clauses: Sequence[Clause]
) -> None:
    """Of a whole game, since one rule's formulas may use another's counters."""
    if not (counters or clauses):
        return
    try:
        _Check(words, counters, clauses).run()
    except Refusal as refusal:
        raise Refusal(refusal.text, words.rule) from None


def _one_of(given: str, allowed: Sequence[str], what: str) -> None:
    if given and given not in allowed:
        raise Refusal(f"{what} cannot be “{given}” here. There is: {', '.join(allowed) or 'none'}.")


def _size(formula: Formula) -> int:
    dice = (
        (term.count if isinstance(term.count, int) else MOST_DICE)
        * (LONGEST_CHAIN if term.handful.rerolls and not term.handful.just_once else 1)
        for term in dice_in(formula)
    )
    return sum(1 for _ in parts_of(formula)) + sum(dice)


class _Check(Scopes):
    def run(self) -> None:
        twins = len({fold(each.name) for each in self.counters}) < len(self.counters)
        if twins:
            raise Refusal("Two counters cannot share a name.")
        actions = [fold(each.action) for each in self.clauses if each.action]
        if len(set(actions)) < len(actions):
            raise Refusal("Two actions cannot share a name.")
        worked = [each for each in self.counters if not each.is_a_plain_tally]
        if len(worked) > MOST_COUNTERS or len(self.clauses) > MOST_CLAUSES:
            raise Refusal(
                f"A game has room for {MOST_COUNTERS} counters and {MOST_CLAUSES} clauses."
            )
        for counter in self.counters:
            self._counter(counter)
        formulas = [formula for clause in self.clauses for formula in self._clause(clause)]
        behind = self._sizes_behind()
        work = sum(
            _size(formula) + sum(behind[name.removeprefix(TARGETS)] for name in names)
            for formula, names in formulas
        )
        if work > MOST_WORK:
            raise Refusal("Together, the clauses would be too much to work out. Simplify some.")

    def _formula(
        self, text: str, part: Counter | Clause, *, dice: bool = False
    ) -> tuple[Formula, tuple[str, ...]]:
        try:
            formula, names = parsed(text, self.of(part))
        except NotUnderstood as error:
            raise Refusal(f"In “{text}”: {self._why_unknown(text, error, self.of(part))}") from None
        if dice_in(formula) and not dice:
            raise Refusal(f"“{text}” has dice, which only the amount of an effect can have.")
        for name in (each.removeprefix(TARGETS) for each in names):
            counter = self.counter(name)
            if counter and name in self.figures:
                raise Refusal(f"In “{text}”, {name} could be the counter or the game's own figure.")
            if counter and counter.holds == "text":
                raise Refusal(f"In “{text}”, {name} holds text, which has no place in a sum.")
            if sum(name_key(each.name) == name_key(name) for each in self.counters) > 1:
                raise Refusal(f"In “{text}”, {name} could be either of two counters.")
        return formula, names

    def _why_unknown(self, text: str, error: NotUnderstood, names: Sequence[str]) -> str:
        for each in self.counters:
            if name_key(each.name) in name_key(text) and not can_be_named(each.name):
                return f"to be used in a formula, {each.name} needs a name of plain words."
        if (
            (counter := self.counter(error.rest))
            and counter.name not in names
            and not counter.is_the_worlds
        ):
            return f"each {self.words.subject} has their own {counter.name}, and this is for none."
        return error.text

    def _counter(self, counter: Counter) -> None:
        name, least, most = counter.name, counter.least, counter.most
        _one_of(counter.per, [self.words.per, "world"], f"The “per” of {name}")
        if name_key(name) in map(name_key, self.figures) and not counter.is_a_plain_tally:
            raise Refusal(f"In a formula, {name} means the game's own figure. Pick another name.")
        if counter.seen_by != "everyone" and not self.words.has_sheets:
            raise Refusal(f"{name} cannot be secret: in this game all counters are public.")
        if counter.set_by == "owner" and counter.is_the_worlds:
            raise Refusal(f"{name} is {self.words.world}'s, so it has no owner to set it.")
        if counter.holds != "number" and (least, most) != (None, None):
            raise Refusal(f"{name} holds no number, so it has no lowest or highest.")
        if max(abs(least or 0), abs(most or 0)) > LARGEST_NUMBER or (
            least is not None and most is not None and least > most
        ):
            raise Refusal(f"The lowest of {name} cannot be above its highest.")
        if counter.start is not None:
            counter.checked(counter.start)
        if counter.formula and (counter.holds == "text" or counter.start is not None):
            raise Refusal(f"{name} is worked out by its formula, so it has no text and no start.")
        if counter.formula:
            self._formula(counter.formula, counter)

    def _clause(self, clause: Clause) -> Iterator[tuple[Formula, tuple[str, ...]]]:
        _one_of(clause.when, list(self.words.events), "“When”")
        _one_of(clause.where, list(self.words.places), "“Where”")
        _one_of(clause.target, [self.words.per], "A target")
        if (clause.mana or clause.wins) and not self.words.has_mana:
            raise Refusal("This game has no mana, and nobody wins it.")
        conditions = (each.condition for each in clause.then)
        for text in filter(None, (clause.condition, clause.mana, clause.wins, *conditions)):
            yield self._formula(text, clause)
        for effect in clause.then:
            self._effect(effect, clause)
            yield self._formula(effect.add or effect.to, clause, dice=True)

    def _effect(self, effect: Adjustment, clause: Clause) -> None:
        counter, subject = self.counter(effect.counter), self.words.subject
        if counter is None:
            raise Refusal(f"A clause changes “{effect.counter}”, and no counter is called that.")
        if counter.formula or counter.holds == "text":
            kind = "is worked out by its formula" if counter.formula else "holds text"
            raise Refusal(f"{counter.name} {kind}, so no clause can change it.")
        if counter.holds == "yes_no" and effect.add:
            raise Refusal(f"{counter.name} holds a yes or a no: set it to 1, to 0 or to a test.")
        if effect.of and (counter.is_the_worlds or not clause.target):
            raise Refusal(f"There is no target here who has their own {counter.name}.")
        if clause.scope and not counter.is_the_worlds:
            raise Refusal(f"Each {subject} has their own {counter.name}, and this is for none.")

    def _sizes_behind(self) -> dict[str, int]:
        """For each name, how much is worked out to get its value."""
        behind = {name: self.formulas_behind(name) for name in (*self.of_a_subject, "amount", MANA)}
        needs = {name: {n for _, names in each for n in names} for name, each in behind.items()}
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            first, *others, _ = error.args[1]
            through = f", through {listed(others)}" if others else ""
            raise Refusal(f"{first} would depend on itself{through}.") from None
        for name in order:
            needs[name] = needs[name].union(*(needs[each] for each in needs[name]))
        own = {name: sum(_size(formula) for formula, _ in each) for name, each in behind.items()}
        return {name: own[name] + sum(own[each] for each in needs[name]) for name in behind}
