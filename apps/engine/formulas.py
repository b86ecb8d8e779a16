"""The one grammar of sums, for rolls in posts and for counters.

From the loosest to the tightest: or; and; not; comparisons; + and -; * and /; a sign; dice.
"""

import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field

from apps.engine.dice import Source
from apps.engine.events import Refusal
from apps.engine.handfuls import MOST_DICE, Fall, Handful, check_count, read_handful
from apps.engine.text import figure, tidy_line

DEEPEST = 12  # of brackets
LARGEST = 10**12  # every result stops here
MANDATE_POOL = Handful(10, wins=range(7, 11), doubles=range(10, 11))

SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "/"}
)
SHOWN = {"-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤", "!=": "≠"}
COMPARISONS: dict[str, Callable[..., int]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}
OPERATIONS: dict[str, Callable[..., int]] = {
    **COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "minus": operator.neg,
    "/": lambda a, b: a // b if b else 0,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "not": operator.not_,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "()": lambda value: value,
}
ARITHMETIC = (r"[+-]", r"[*/]|x(?= ?[\d(])")
IN_A_ROLL = (r"[<>]=?", *ARITHMETIC)  # where "and" and "or" are words of its label
IN_A_FORMULA = (r"or\b", r"and\b", r"[<>!=]=|[<>=]", *ARITHMETIC)
KEYWORDS = ("and", "or", "not", "min", "max", "pool")


@dataclass(frozen=True)
class Operation:
    operator: str
    operands: "tuple[Formula, ...]"


@dataclass(frozen=True)
class DiceTerm:
    count: "Formula"
    handful: Handful
    span: tuple[int, int]  # in the text


Formula = int | str | Operation | DiceTerm  # a string is a name


class NotUnderstood(Refusal):
    def __init__(self, rest: str, why: str = "") -> None:
        super().__init__(why or (f"“{rest}” is not understood." if rest else "It is unfinished."))
        self.rest = rest


def tidy_formula(typed: str) -> str:
    return tidy_line(unicodedata.normalize("NFKC", typed)).translate(SIGNS)


@dataclass
class Reader:
    """Reads as much of a text as is a formula, and leaves `at` just after it."""

    text: str
    names: Collection[str] = ()
    levels: tuple[str, ...] = IN_A_FORMULA
    at: int = 0
    _depth: int = 0

    def _take(self, pattern: str) -> str:
        found = re.compile(f" ?({pattern})", re.I).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found[1].lower() if found else ""

    def _stuck(self) -> NotUnderstood:
        return NotUnderstood(self.text[self.at :].strip())

    def formula(self, level: int = 0) -> Formula:
        if level == len(self.levels):
            return self._signed()
        if self.levels is IN_A_FORMULA and level == 2 and self._take(r"not\b"):
            return Operation("not", (self.formula(level),))
        left = self.formula(level + 1)
        while sign := self._take(self.levels[level]):
            sign = {"x": "*", "==": "="}.get(sign, sign)
            if sign in COMPARISONS and is_a_comparison(left):
                raise Refusal("Join two comparisons with “and”, as in 1 < a and a < 5.")
            left = Operation(sign, (left, self.formula(level + 1)))
        return left

    def _signed(self) -> Formula:
        sign = self._take("[+-]")
        return Operation("minus", (self._term(),)) if sign == "-" else self._term()

    def _term(self) -> Formula:
        self._take("")
        start = self.at
        if name := self._name():
            return name
        if self._take(r"pool(?![^\W\d])"):
            return self._dice(self._name() or self._atom(), MANDATE_POOL, start)
        count = 1 if read_handful(self.text, start) else self._atom()
        if found := read_handful(self.text, self.at):
            handful, self.at = found
            return self._dice(count, handful, start)
        return count

    def _dice(self, count: Formula, handful: Handful, start: int) -> DiceTerm:
        typed = self.text[start : self.at]
        if dice_in(count):
            raise Refusal(f"In {typed}, the number of dice cannot itself be rolled.")
        if isinstance(count, int):
            check_count(count)
            if (handful.keep or handful.drop or 0) > count:
                raise Refusal(f"{typed} keeps or drops more dice than it rolls.")
        return DiceTerm(count, handful, (start, self.at))

    def _name(self) -> str:
        """The longest name here, in any case, and with spaces and underscores alike."""
        for name in sorted(self.names, key=len, reverse=True):
            words = map(re.escape, re.split("[ _]", tidy_formula(name)))
            if self._take(rf"{'[ _]'.join(words)}(?![\w.])"):
                return name
        return ""

    def _atom(self) -> Formula:
        if digits := self._take(r"\d{1,12}(?!\d)"):
            return int(digits)
        if opening := self._take(r"(?:min|max)? ?\("):
            return self._bracketed(opening.rstrip(" (") or "()")
        unknown = re.compile(r" ?([^\W\d][\w.]*)").match(self.text, self.at)
        if unknown and self.names:
            known = ", ".join(sorted(name for name in self.names if "." not in name))
            why = f"Nothing here is called “{unknown[1]}”. There is: {known}."
            raise NotUnderstood(unknown[1], why)
        raise self._stuck()

    def _bracketed(self, function: str) -> Operation:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refusal(f"Brackets can go {DEEPEST} deep at most.")
        operands = [self.formula()]
        while function != "()" and self._take(","):
            operands.append(self.formula())
        if not self._take(r"\)"):
            raise self._stuck()
        self._depth -= 1
        return Operation(function, tuple(operands))


def read_formula(typed: str, names: Collection[str]) -> Formula:
    reader = Reader(tidy_formula(typed), names)
    formula = reader.formula()
    if rest := reader.text[reader.at :].strip():
        raise NotUnderstood(rest)
    return formula


def parts_of(formula: Formula) -> Iterator[Formula]:
    yield formula
    if isinstance(formula, DiceTerm):
        yield from parts_of(formula.count)
    for operand in formula.operands if isinstance(formula, Operation) else ():
        yield from parts_of(operand)


def dice_in(formula: Formula) -> list[DiceTerm]:
    return [each for each in parts_of(formula) if isinstance(each, DiceTerm)]


def is_a_comparison(formula: Formula) -> bool:
    return isinstance(formula, Operation) and formula.operator in COMPARISONS


@dataclass
class Evaluation:
    """Works formulas out, and keeps the dice that they roll."""

    values: Mapping[str, int]
    source: Source
    falls: list[Fall] = field(default_factory=list)

    def of(self, formula: Formula) -> int:
        match formula:
            case int():
                return formula
            case str():
                return self.values[formula]
            case DiceTerm(count, handful):
                fall, total = handful.fall(min(max(self.of(count), 0), MOST_DICE), self.source)
                self.falls.append(fall)
                return total
        total = int(OPERATIONS[formula.operator](*map(self.of, formula.operands)))
        return min(max(total, -LARGEST), LARGEST)


def written(formula: Formula, word: Callable[[str | DiceTerm], str]) -> str:
    """A formula with proper signs and spacing. `word` writes its names and its dice."""
    if not isinstance(formula, Operation):
        return figure(formula) if isinstance(formula, int) else word(formula)
    sign, operands = formula.operator, [written(each, word) for each in formula.operands]
    if sign in ("min", "max", "()"):
        return f"{sign.strip('()')}({', '.join(operands)})"
    if sign in ("minus", "not"):
        return ("−" if sign == "minus" else "not ") + operands[0]
    return f" {SHOWN.get(sign, sign)} ".join(operands)
