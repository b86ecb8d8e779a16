"""A game's counters as they stand: what each comes to, and who may see or set it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from apps.engine.audiences import EVERYONE, GMS, Audience, SeatId, Viewer, only
from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.scopes import AMOUNT, MANA, TARGETS, Scopes, parsed
from apps.engine.counters.sentences import sentences
from apps.engine.counters.terms import WORLD, Clause, Counter, Value, Vocabulary
from apps.engine.dice import NoDice
from apps.engine.events import Refusal
from apps.engine.formulas import Evaluation
from apps.engine.ids import find, label
from apps.engine.moves import LARGEST_NUMBER
from apps.engine.protocol import Score
from apps.engine.text import fold


@dataclass(frozen=True)
class Subject:
    """One who has counters."""

    id: str
    name: str  # in events, so it may be a gap for a seat's name
    key: str  # in views
    owner: SeatId | None = None
    figures: Mapping[str, int] = field(default_factory=dict)
    active: bool = True  # clauses run for them
    hidden: bool = False  # from all but GMs

    @property
    def audience(self) -> Audience:
        return GMS if self.hidden else EVERYONE


@dataclass(frozen=True)
class Occasion:
    """Who a clause is being run for."""

    subject: Subject
    target: Subject | None = None
    amount: int = 0

    def whose(self, name: str) -> Subject:
        return self.target if self.target and name.startswith(TARGETS) else self.subject


class Board(Scopes):
    def __init__(
        self,
        words: Vocabulary,
        counters: Sequence[Counter],
        clauses: Sequence[Clause],
        *,
        subjects: Sequence[Subject],
        figures: Mapping[str, int],
        keepers: Audience,
        uses: dict[str, int],
    ) -> None:
        """`uses` is the state's own count of the actions taken in this period."""
        super().__init__(words, counters, clauses)
        self.subjects, self.keepers, self.uses = subjects, keepers, uses
        self.world = Subject(WORLD, words.world, "world", figures=figures)
        self._worked_out: dict[tuple[str, str], int] = {}

    def holders(self, counter: Counter) -> Sequence[Subject]:
        return [self.world] if counter.is_the_worlds else self.subjects

    def subjects_for(self, viewer: Viewer) -> list[Subject]:
        return [each for each in self.subjects if each.audience.admits(viewer)]

    def subject(self, given: str | None, viewer: Viewer) -> Subject:
        known = self.subjects_for(viewer)
        found = next((each for each in known if each.id == given), None) or find(known, given or "")
        if found is None:
            raise Refusal(f"Name a {self.words.subject} who is in the game.", self.words.rule)
        return found

    def named_counter(self, given: str, viewer: Viewer) -> Counter:
        known = (each for each in self.counters if self.who_knows_of(each).admits(viewer))
        if (counter := find(known, given)) is None:
            raise Refusal(f"No counter is called {label(given)}.", self.words.rule)
        return counter

    # Values

    def value(self, counter: Counter, subject: Subject) -> Value:
        holder = self.world if counter.is_the_worlds else subject
        if not counter.formula:
            return counter.stored(holder.id)
        if (key := (counter.id + counter.name, holder.id)) not in self._worked_out:
            self._worked_out[key] = self.work_out(counter.formula, counter, Occasion(holder))
        number = self._worked_out[key]
        return bool(number) if counter.holds == "yes_no" else counter.nearest(number)

    def put(self, counter: Counter, subject: Subject, value: Value) -> None:
        counter.values[WORLD if counter.is_the_worlds else subject.id] = value
        self._worked_out.clear()

    def settle(self) -> None:
        """Write every value down, so that none follows a later change of `start`."""
        for counter in (each for each in self.counters if not each.formula):
            counter.values |= {each.id: counter.stored(each.id) for each in self.holders(counter)}

    def faults(self) -> Iterator[str]:
        for counter in self.counters:
            for subject in (each for each in self.holders(counter) if each.id in counter.values):
                if counter.formula or counter.values[subject.id] != counter.stored(subject.id):
                    yield f"{counter.name} holds a value that it cannot."

    def mana_added(self, subject: Subject) -> int:
        if (key := (MANA, subject.id)) not in self._worked_out:
            parts = (self.work_out(c.mana, c, Occasion(subject)) for c in self.clauses if c.mana)
            self._worked_out[key] = min(max(sum(parts), -LARGEST_NUMBER), LARGEST_NUMBER)
        return self._worked_out[key]

    def values_of(self, names: Iterable[str], occasion: Occasion) -> dict[str, int]:
        return {name: self._value_of(name, occasion) for name in names}

    def _value_of(self, name: str, occasion: Occasion) -> int:
        subject, plain = occasion.whose(name), name.removeprefix(TARGETS)
        if counter := self.counter_in_a_formula(name):
            return int(self.value(counter, subject))
        if plain == AMOUNT:
            return occasion.amount
        own = {**self.world.figures, **subject.figures}[plain]
        return own + self.mana_added(subject) if plain == MANA else own

    def work_out(self, text: str, part: Counter | Clause, occasion: Occasion) -> int:
        """A formula that has no dice."""
        formula, names = parsed(text, self.of(part))
        return Evaluation(self.values_of(names, occasion), NoDice()).of(formula)

    def allows(self, condition: str, clause: Clause, occasion: Occasion) -> bool:
        return not condition or bool(self.work_out(condition, clause, occasion))

    # Who may see and set them

    def who_knows_of(self, counter: Counter) -> Audience:
        secret = counter.seen_by == "gm" or (counter.seen_by == "owner" and counter.is_the_worlds)
        return GMS if secret else EVERYONE

    def who_sees(self, counter: Counter, subject: Subject) -> Audience:
        holder = self.world if counter.is_the_worlds else subject
        if counter.seen_by == "everyone" or holder.hidden:
            return holder.audience
        return GMS | only(holder.owner) if counter.seen_by == "owner" and holder.owner else GMS

    def who_can_follow(self, formulas: Iterable[str], clause: Clause, at: Occasion) -> Audience:
        """Those who may see everything that these formulas use."""
        audience = EVERYONE
        for name in (
            n for text in filter(None, formulas) for n in parsed(text, self.of(clause))[1]
        ):
            if counter := self.counter_in_a_formula(name):
                audience &= self.who_sees(counter, at.whose(name))
        return audience

    def has_secrets_in(self, part: Clause | Counter) -> bool:
        """Whether its sentence would name a counter that players do not know of."""
        if isinstance(part, Counter):
            texts, changed = [part.formula], [part.name]
        else:
            texts = [part.condition, *(t for e in part.then for t in (e.add, e.to, e.condition))]
            changed = [each.counter for each in part.then]
        used = (name for text in filter(None, texts) for name in parsed(text, self.of(part))[1])
        counters = (*map(self.counter_in_a_formula, used), *map(self.counter, changed))
        return any(each and not self.who_knows_of(each).everyone for each in counters)

    def sentences_for(self, viewer: Viewer) -> list[str]:
        def known(part: Clause | Counter) -> bool:
            return viewer.is_gm or not self.has_secrets_in(part)

        counters, clauses = filter(known, self.counters), filter(known, self.clauses)
        return sentences(Mechanic(counters=list(counters), clauses=list(clauses)), self.words)

    def scores(self, subject: Subject | None, viewer: Viewer) -> dict[str, Score]:
        """What a roll for this subject, or for none, can name."""
        names, at = self.of_a_subject if subject else self.of_the_world, subject or self.world
        found = {}
        for name in names:
            counter = self.counter_in_a_formula(name)
            readers = self.who_sees(counter, at) if counter else EVERYONE
            if readers.admits(viewer) and not (counter and counter.holds == "text"):
                found[name] = Score(self._value_of(name, Occasion(at)), readers)
        return found

    def may_set(self, counter: Counter, subject: Subject, viewer: Viewer) -> bool:
        own = counter.set_by == "owner" and subject.owner == viewer.seat
        allowed = own or counter.set_by == "anyone" or self.keepers.admits(viewer)
        seen = self.who_sees(counter, subject).admits(viewer)
        return allowed and seen and viewer.seat is not None and not counter.formula

    def seen(self, viewer: Viewer) -> dict[str, dict[str, Value]]:
        """For a view: by the counter's name, and then by subject."""
        return {
            counter.name: {
                each.key: self.value(counter, each)
                for each in self.holders(counter)
                if self.who_sees(counter, each).admits(viewer)
            }
            for counter in self.counters
            if self.who_knows_of(counter).admits(viewer)
        }

    # Actions

    @property
    def actions(self) -> list[Clause]:
        return [each for each in self.clauses if each.action]

    def action(self, name: str) -> Clause:
        for clause in self.actions:
            if fold(clause.action or "") == fold(name):
                return clause
        raise Refusal(f"No action is called {name}.", self.words.rule)


def use_key(action: Clause, subject: str) -> str:
    """Under which a subject's uses of an action are counted."""
    return f"{subject}/{fold(action.action or '')}"
