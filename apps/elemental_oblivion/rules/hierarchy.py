"""The Hierarchy is the running game: the engine asks it for every number and every mechanism."""

import re
from collections.abc import Sequence
from datetime import time
from functools import cache
from itertools import chain
from string import Formatter
from typing import NamedTuple

from pydantic import BaseModel

from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.charter import LIVE_NUMBERS, MOST_CELLS, WORDINGS, Law
from apps.elemental_oblivion.rules.vocabulary import WORDS
from apps.engine.calendars import Weekday, describe_days
from apps.engine.counters.mechanic import Mechanic
from apps.engine.counters.sentences import sentences
from apps.engine.counters.terms import Clause, Counter
from apps.engine.events import Refusal
from apps.engine.text import counted

BOTTOM = 4
# A whole number that stands alone. What is in [brackets] is commentary.
FIGURE = re.compile(
    r"(?:(?<![\w:])(?<!\d[.,])|(?<=\dd)|(?<=\bd))"  # by itself, or a die's sides
    r"(?:\d{1,3},\d{3}|\d{1,6})(?:(?=d\d)|(?![\w:]|[.,]\d))(?![^\[]*\])"
)


class Slot(NamedTuple):
    """A place in a rule's text where a live number shows."""

    law: Law
    place: int
    noun: str


@cache
def _charter_parts(law: Law) -> tuple[str | Slot, ...]:
    parts: list[str | Slot] = []
    for text, index, noun, _ in Formatter().parse(WORDINGS[law]):
        parts += [text] if index is None else [text, Slot(law, int(index), noun or "")]
    return tuple(parts)


def _like(old: str, number: int) -> str:
    return format(number, "," * ("," in old))


class Mechanism(BaseModel):
    law: Law
    numbers: list[int]
    days: list[Weekday] = []  # the Heart's alone
    at: time | None = None

    @classmethod
    def founding(cls, law: Law) -> "Mechanism":
        return cls(law=law, numbers=[n.founding for n in LIVE_NUMBERS.get(law, ())])

    def show(self, slot: Slot) -> str:
        if self.at is not None:
            return f"at {self.at:%H:%M} {describe_days(self.days)}"
        number = self.numbers[slot.place]
        return counted(number, slot.noun) if slot.noun else str(number)

    @property
    def charter_parts(self) -> list[str | Slot]:
        return list(_charter_parts(self.law))

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.charter_parts if isinstance(part, Slot)]

    @property
    def wording(self) -> str:
        """What the engine does, whatever its rule now says."""
        return "".join(self.show(p) if isinstance(p, Slot) else p for p in self.charter_parts)


class Rule(Mechanic):
    id: int  # for life. A founding rule's is its founding cell
    parts: list[str | Slot]
    mechanisms: list[Mechanism] = []
    history: list[str] = []
    reworded: bool = False  # so its sense may no longer be its mechanism's

    @property
    def text(self) -> str:
        by_law = {mechanism.law: mechanism for mechanism in self.mechanisms}
        return "".join(by_law[p.law].show(p) if isinstance(p, Slot) else p for p in self.parts)

    @property
    def applied_as(self) -> str:
        """What the engine does, if the text has come to say something else."""
        wording = " ".join(each.wording for each in self.mechanisms) if self.reworded else ""
        return wording if wording and wording != self.text else ""

    @property
    def enforced(self) -> bool:
        return bool(self.mechanisms) or self.runs_by_itself

    @property
    def sentences(self) -> list[str]:
        """Its counters and clauses."""
        return sentences(self, WORDS)

    @property
    def standing(self) -> str:
        """What the engine makes of it."""
        if not self.enforced:
            return " ".join(["Judged by the Mages.", *self.sentences])
        does = " ".join(filter(None, [self.applied_as, *self.sentences]))
        return f"Enforced as: {does}" if does else "Enforced."

    @property
    def reading(self) -> str:
        return f"{self.text}\n({self.standing})"

    @property
    def numbers(self) -> list[int]:
        """An enforced rule's live numbers, or the figures in a judged rule's text."""
        if not self.enforced:
            return [int(figure.replace(",", "")) for figure in FIGURE.findall(self.text)]
        own = [number for number, _ in self.figures] if self.runs_by_itself else []
        return [number for mechanism in self.mechanisms for number in mechanism.numbers] + own

    @property
    def number_labels(self) -> list[str]:
        labels = [n.label for each in self.mechanisms for n in LIVE_NUMBERS.get(each.law, ())]
        labels += [label for _, label in self.figures] if self.runs_by_itself else []
        return labels or [f"Figure {index + 1}" for index in range(len(self.numbers))]

    def set_numbers(self, numbers: list[int]) -> None:
        left, before = iter(numbers), self.numbers
        if not self.enforced:
            self.parts = [FIGURE.sub(lambda old: _like(old[0], next(left)), self.text)]
        for mechanism in self.mechanisms:
            mechanism.numbers = [next(left) for _ in mechanism.numbers]
        if self.runs_by_itself:
            self.refigure(lambda old, label: next(left))
        if self.runs_by_itself and not self.mechanisms:
            self._follow_in_prose(before, numbers)

    def _follow_in_prose(self, before: list[int], after: list[int]) -> None:
        """A figure in the prose changes too, if it is there as often as in the mechanic."""
        shown = [int(figure.replace(",", "")) for figure in FIGURE.findall(self.text)]
        coming = {
            old: [new for was, new in zip(before, after, strict=True) if was == old]
            for old in before
            if before.count(old) == shown.count(old)
        }
        left = (coming[number].pop(0) if number in coming else number for number in shown)
        self.parts = [FIGURE.sub(lambda old: _like(old[0], next(left)), self.text)]

    def set_text(self, text: str, formerly: Sequence[Mechanism] = ()) -> None:
        """Tie each live number to where it shows in `text`, so that the two change together.

        Where a number has just changed, the text may show either value.
        """
        self.parts, self.reworded = [text], True
        for mechanism in self.mechanisms:
            versions = [mechanism, *(each for each in formerly if each.law == mechanism.law)]
            for slot in mechanism.slots:
                # "6 hours" before a bare 6, which may be a figure of some other kind.
                for form in (slot, slot._replace(noun="")):
                    if self._tie({each.show(form): form for each in versions}):
                        break

    def _tie(self, spellings: dict[str, Slot]) -> bool:
        either = "|".join(map(re.escape, spellings))
        shown = re.compile(rf"(?<![\w:])(?:{either})(?![\w:])(?![^\[]*\])")
        last = len(self.parts) - 1  # numbers usually come in order, so look after the last first
        for index in (last, *range(last)):
            part = self.parts[index]
            if isinstance(part, str) and (found := shown.search(part)):
                before, after = part[: found.start()], part[found.end() :]
                self.parts[index : index + 1] = [before, spellings[found[0]], after]
                return True
        return False

    @property
    def tied(self) -> set[tuple[Law, int]]:
        return {(part.law, part.place) for part in self.parts if isinstance(part, Slot)}


class Hierarchy(BaseModel):
    rules: list[Rule]  # in cell order, so cells cannot help being consecutive
    last_id: int

    @classmethod
    def founding(cls, *, days: list[Weekday], at: time) -> "Hierarchy":
        rules = [Rule(id=cell, parts=[text]) for cell, text in WORDINGS.items()]
        for law in Law:
            mechanism = Mechanism.founding(law)
            if law == Law.HEART:
                mechanism.days, mechanism.at = days, at
            rules[law - 1].mechanisms, rules[law - 1].parts = [mechanism], mechanism.charter_parts
        return cls(rules=rules, last_id=len(rules))

    @property
    def counters(self) -> list[Counter]:
        return [counter for rule in self.rules for counter in rule.counters]

    @property
    def clauses(self) -> list[Clause]:
        return [clause for rule in self.rules for clause in rule.clauses]

    def cell_of_law(self, law: Law) -> int | None:
        for cell, rule in enumerate(self.rules, start=1):
            for mechanism in rule.mechanisms:
                if mechanism.law == law:
                    return cell
        return None

    def has(self, law: Law) -> bool:
        return self.mechanism(law) is not None

    def mechanism(self, law: Law) -> Mechanism | None:
        # Most rules never leave their founding cell, so that is tried first.
        for rule in chain(self.rules[law - 1 : law], self.rules):
            for mechanism in rule.mechanisms:
                if mechanism.law == law:
                    return mechanism
        return None

    def number(self, law: Law, index: int = 0) -> int | None:
        """A live number, or None if its mechanism has been switched off."""
        mechanism = self.mechanism(law)
        return mechanism.numbers[index] if mechanism else None

    def cite(self, law: Law) -> str:
        return f"rule {self.cell_of_law(law)}"

    def require(self, law: Law, what: str, topic: Topic) -> None:
        if not self.has(law):
            raise Refusal(f"The rule that allowed {what} is no longer enforced.", topic)

    def at(self, cell: int) -> Rule:
        if not 1 <= cell <= len(self.rules):
            raise Refusal(f"The rules run from 1 to {len(self.rules)}.", Topic.CHANGES)
        return self.rules[cell - 1]

    def cell_of(self, rule_id: int) -> int:
        for cell, rule in enumerate(self.rules, start=1):
            if rule.id == rule_id:
                return cell
        raise Refusal("Its rule is no longer in the Hierarchy.", Topic.VOID)

    @property
    def room(self) -> int:
        return (self.number(Law.MAXIMUM_SIZE) or MOST_CELLS) - len(self.rules)

    @property
    def quarter_size(self) -> int:
        return -(-(self.number(Law.MAXIMUM_SIZE) or len(self.rules)) // BOTTOM)

    def quarter(self, cell: int) -> int:
        return min((cell - 1) // self.quarter_size + 1, BOTTOM)

    def new_rule(self, text: str) -> Rule:
        if self.room < 1:
            raise Refusal("The Hierarchy is at its Maximum Size.", Topic.CHANGES)
        self.last_id += 1
        return Rule(id=self.last_id, parts=[text])
