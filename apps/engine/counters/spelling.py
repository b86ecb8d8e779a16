"""A formula's words and figures, which can be told apart without knowing the game's counters."""

import re
from collections.abc import Callable, Mapping

from apps.engine.formulas import KEYWORDS, SHOWN, tidy_formula
from apps.engine.text import fold

_DICE = r"\d*d(?:\d|%|f\b)[\w%!]*"
_WORD = rf"(?!(?:and|or|not)\b|(?:min|max) ?\(|{_DICE}|(?:x|pool) ?[\d(])\w[\w'’]*"
NAME = re.compile(rf"(?!\d){_WORD}(?: {_WORD})*", re.I)
TOKEN = re.compile(
    rf"(?P<name>(?:target\.)?{NAME.pattern})|{_DICE}(?:[<>]=?\d\w*)?|\d+|[^\W\d]+|[<>!=]=|\S", re.I
)


def name_key(name: str) -> str:
    """Formulas ignore case, and take spaces and underscores alike."""
    return fold(name).replace("_", "")


def can_be_named(name: str) -> bool:
    """A counter may be called "3 wishes" or "hats and coats", but no formula can then use it."""
    return NAME.fullmatch(tidy_formula(name)) is not None and fold(name) not in KEYWORDS


def with_figures(formula: str, change: Callable[[int], int]) -> str:
    def token(found: re.Match[str]) -> str:
        return found["name"] or re.sub(r"\d+", lambda old: str(change(int(old[0]))), found[0])

    return TOKEN.sub(token, formula)


def with_names(formula: str, new_names: Mapping[str, str]) -> str:
    """`new_names` are by the `name_key` of the old."""

    def token(found: re.Match[str]) -> str:
        whose, dot, name = (found["name"] or "").rpartition(".")
        return f"{whose}{dot}{new_names[key]}" if (key := name_key(name)) in new_names else found[0]

    return TOKEN.sub(token, formula)


def name_in_words(name: str) -> str:
    spoken = re.sub(r"^target\.", "the target's ", name.replace("_", " "), flags=re.I)
    return "the amount" if spoken.lower() == "amount" else spoken


def in_words(formula: str) -> str:
    words, before = "", "("
    for found in TOKEN.finditer(formula):
        token = found[0]
        glued = before in ("(", "minus", "min", "max") or token in (")", ",")
        glued |= before == ")" and re.match(_DICE, token, re.I) is not None
        shown = name_in_words(token) if found["name"] else SHOWN.get(token, token)
        words += shown if glued else f" {shown}"
        is_a_sign = token == "-" and re.fullmatch(r"[^\w)]+|and|or|not", before, re.I)
        before = "minus" if is_a_sign else token.lower()
    return words
