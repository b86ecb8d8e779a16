"""Rolls as people write them in posts. Every character is understood, or the roll is refused."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import prod

from apps.engine.dice import NoDice, Source
from apps.engine.dice_words import refuse_dice_in_a_label, with_words_as_dice
from apps.engine.events import Refusal
from apps.engine.formulas import (
    IN_A_ROLL,
    LARGEST,
    DiceTerm,
    Evaluation,
    Formula,
    NotUnderstood,
    Reader,
    dice_in,
    is_a_comparison,
    parts_of,
    tidy_formula,
    written,
)
from apps.engine.handfuls import LONGEST_CHAIN, Fall, check_count
from apps.engine.text import figure, tidy_line

LONGEST_ROLL = 120  # characters, with its label
MOST_REPEATS = 20
FALL = "\x02"  # in a roll's shape, where the faces of a handful go

HAS_DICE = r"(?:(?<![^\W\d])d(?:[\d%]|f\b)|\bpool ?[\d(])"
BEGINS_WITH_DICE = re.compile(
    r"(?:\([^()]*\)(?=d\d)|[\d +*/#x(),-]|min|max)*(?:d[\d%f]|pool ?[\d(])", re.I
)
NEXT_ROLL = re.compile(rf"[,;] ?(?=(?:[^,;:]*: ?)?{BEGINS_WITH_DICE.pattern})(?![^()]*\))", re.I)
REPEATS = re.compile(r"(\d{1,9}) ?[x#] ?(?=\(?\d*d[\d%f]|pool)", re.I)
# What would be a dropped term if it were taken for part of a label.
ARITHMETIC = re.compile(
    r"^\d++(?!st|nd|rd|th)|^[+\-*/<>=!^%.,]|^[xrfe] ?\d|^\( ?[\d+-]"
    rf"|{HAS_DICE}|[+*] ?\d|\s[-/] ?\d",
    re.I,
)
EXAMPLES = "Write it like 2d6+3, 4d6kh3, 3d6!, 6d10>=7, (2d6+3)*2 or 1d20+6 dex save."
Values = Mapping[str, int]


@dataclass(frozen=True)
class Notation:
    text: str
    label: str
    formula: Formula
    values: Values  # of the names in it

    @property
    def dice(self) -> int:
        counts = (Evaluation(self.values, NoDice()).of(t.count) for t in dice_in(self.formula))
        return sum(max(count, 0) for count in counts)

    @property
    def is_pool(self) -> bool:
        pools = (term.handful.wins is not None for term in dice_in(self.formula))
        return is_a_comparison(self.formula) or any(pools)

    @property
    def shape(self) -> str:
        """The roll as it is shown, with each name's value and a `FALL` for each handful."""

        def word(part: str | DiceTerm) -> str:
            if isinstance(part, str):
                return f"{part} {figure(self.values[part])}"
            return FALL if isinstance(part.count, int) else f"{written(part.count, word)}: {FALL}"

        return written(self.formula, word)

    def throw(self, source: Source) -> tuple[list[Fall], int]:
        evaluation = Evaluation(self.values, source)
        total = evaluation.of(self.formula)
        return evaluation.falls, total


def _largest(formula: Formula, values: Values) -> int:
    """At least as far from zero as the formula, or any part of it, could come."""
    if isinstance(formula, int | str):
        return abs(values[formula] if isinstance(formula, str) else formula)
    if isinstance(formula, DiceTerm):
        chain = LONGEST_CHAIN if formula.handful.explodes else 1
        return _largest(formula.count, values) * formula.handful.sides * chain
    parts = [max(_largest(each, values), 1) for each in formula.operands]
    return prod(parts) if formula.operator == "*" else sum(parts)


def _not_understood(text: str, rest: str) -> Refusal:
    return Refusal(
        f"In the roll “{text}”, “{rest.strip() or text[-1:]}” is not understood. {EXAMPLES} "
        "A label with sums in it goes first: [roll=your label]1d20[/roll]."
    )


def _formula_in(text: str, values: Values) -> tuple[str, int, Formula]:
    """The text with any words about its dice put into them, where its formula ends, and that."""
    while True:
        reader = Reader(text, values, IN_A_ROLL)
        try:
            formula = reader.formula()
        except NotUnderstood as error:
            if not re.search(HAS_DICE, text, re.I):
                formula = 0
            else:
                raise error if values else _not_understood(text, error.rest) from None
        if not dice_in(formula):
            raise Refusal(f"The roll “{text}” does not begin with dice. {EXAMPLES}")
        changed = with_words_as_dice(text, reader.at, dice_in(formula))
        if changed == text:
            return text, reader.at, formula
        text = changed


def _one_roll(text: str, label: str, values: Values) -> Notation:
    text, end, formula = _formula_in(text, values)
    dice, rest = dice_in(formula), text[end:]
    words = re.sub(r"^(?:[,.;] |[ :#])+", "", rest)
    if rest and (words == rest or ARITHMETIC.search(words)):
        raise _not_understood(text, rest)
    labels = list(filter(None, [tidy_line(label).strip("\"'"), words]))
    for each in labels:
        refuse_dice_in_a_label(each, dice, by_itself=isinstance(formula, DiceTerm))
    if len({term.handful.wins is None for term in dice}) > 1:
        raise Refusal(f"“{text}” mixes a sum with a count of successes. Make it two rolls.")
    if _largest(formula, values) > LARGEST:
        raise Refusal(f"“{text}” could come to more than {LARGEST:,}, which is the most allowed.")
    used = {name: values[name] for name in parts_of(formula) if isinstance(name, str)}
    tidied = (
        re.sub(r"(?<!\w) | (?!\w)", "", text[:end]) if used else text[:end].replace(" ", "").lower()
    )
    return Notation(tidied, " ".join(labels), formula, used)


def _rolls(text: str, label: str, values: Values) -> Iterator[Notation]:
    words, _, dice = text.rpartition(":")
    if words and not BEGINS_WITH_DICE.match(text):  # "Stealth: 1d20+5"
        text, label = dice.strip(), f"{label} {words}"
    repeats = REPEATS.match(text)
    if repeats and not 1 <= int(repeats[1]) <= MOST_REPEATS:
        raise Refusal(f"A roll can be repeated from 1 to {MOST_REPEATS} times.")
    roll = _one_roll(text[repeats.end() :] if repeats else text, label, values)
    yield from [roll] * (int(repeats[1]) if repeats else 1)


def read_notation(typed: str, label: str = "", values: Values | None = None) -> list[Notation]:
    """The rolls between one pair of tags. `values` are the names that they may use."""
    if len(typed) + len(label) > LONGEST_ROLL:
        raise Refusal(f"A roll with its label has at most {LONGEST_ROLL} characters.")
    text = tidy_formula(typed)
    if BEGINS_WITH_DICE.match(label) and not re.search(HAS_DICE, text, re.I):
        text, label = tidy_formula(label), typed  # the label is between the tags
    parts = NEXT_ROLL.split(text)
    if not all(re.search(HAS_DICE, part, re.I) for part in parts):  # "Slowly, now: 1d20"
        parts = [text]
    rolls = [roll for part in parts for roll in _rolls(part, label, values or {})]
    check_count(sum(roll.dice for roll in rolls))
    return rolls
