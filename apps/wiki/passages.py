"""A page's private passages are stored apart from its text, each with the place where it goes.

So an editor is shown only their own, and those of others keep their places through the edit.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

from pydantic import BaseModel

from apps.engine.audiences import Audience

LINES, WORDS = r"[^\n]*\n+|[^\n]+", r"\s*\S+|\s+"


class Passage(BaseModel, frozen=True):
    at: int
    lead: str  # the white space before it
    text: str
    audience: Audience


def loaded(stored: Iterable[dict[str, Any]]) -> list[Passage]:
    return [Passage.model_validate(each) for each in stored]


def dumped(passages: Iterable[Passage]) -> list[dict[str, Any]]:
    return [each.model_dump(mode="json") for each in sorted(passages, key=lambda each: each.at)]


def woven(source: str, passages: list[Passage], written: Callable[[int, Passage], str]) -> str:
    """The text with each passage put back in it, as `written` gives that."""
    parts, done = [], 0
    for number, passage in enumerate(passages):
        parts += [source[done : passage.at], passage.lead, written(number, passage)]
        parts.append("\n\n" * (passage.at == 0))
        done = passage.at
    return "".join([*parts, source[done:]]).strip() if passages else source


def _place(at: int, old: str, new: str, units: Sequence[str] = (LINES, WORDS)) -> int:
    """Where a place in `old` is in `new`. What differs by the line is compared by the word."""
    if not units or old == new:
        return at if units else len(new)
    olds, news = (re.findall(units[0], text) for text in (old, new))
    old_at, new_at = ([0, *accumulate(map(len, parts))] for parts in (olds, news))
    for kind, first, last, start, end in SequenceMatcher(None, olds, news).get_opcodes():
        if old_at[first] < at <= old_at[last]:
            into, was, now = at - old_at[first], "".join(olds[first:last]), "".join(news[start:end])
            return new_at[start] + (into if kind == "equal" else _place(into, was, now, units[1:]))
    return 0


def moved(passages: list[Passage], *, old: str, new: str) -> list[Passage]:
    """Passages of the text `old`, each after the same words in `new` if those are still there."""
    places = (len(new[: _place(each.at, old, new)].rstrip()) for each in passages)
    return [each.model_copy(update={"at": at}) for each, at in zip(passages, places, strict=True)]
