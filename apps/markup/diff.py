"""Word diffs, as HTML in which all of both texts stays text."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

CONTEXT_LINES = 2
# Comparing words is quadratic, so a block longer than this shows as replaced whole.
MOST_WORDS = 4000
# Scripts written without spaces are compared by the character. A short aside in brackets, such as a
# roll's result, counts as one word.
WORD = re.compile(
    r"\([^()\n]{1,16}\)|[\u0e00-\u0eff\u3040-\u9fff]|[^\W\u0e00-\u0eff\u3040-\u9fff]+|\s+|."
)


def _replaced(old: Sequence[str], new: Sequence[str], withheld: str) -> Iterator[str]:
    if old:
        yield format_html("<del>{}</del>", withheld or "".join(old))
    if new:
        yield format_html("<ins>{}</ins>", "".join(new))


def _words(old_text: str, new_text: str, withheld: str) -> Iterator[str]:
    old, new = WORD.findall(old_text), WORD.findall(new_text)
    if len(old) + len(new) > MOST_WORDS:
        yield from _replaced(old, new, withheld)
        return
    for change, a, b, c, d in SequenceMatcher(" ".__eq__, old, new).get_opcodes():
        if change == "equal":
            yield escape("".join(old[a:b]))
        else:
            yield from _replaced(old[a:b], new[c:d], withheld)


def word_diff(old_text: str, new_text: str, *, withheld: str = "") -> SafeString:
    """`withheld`, if given, stands in place of each stretch of words that was taken out."""
    old, new = (f"{text}\n".splitlines(True) if text else [] for text in (old_text, new_text))
    parts: list[str] = []
    for change, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if change != "equal":
            parts += _words("".join(old[a:b]), "".join(new[c:d]), withheld)
        elif b - a > 3 * CONTEXT_LINES:
            parts.append(escape("".join(old[a : a + CONTEXT_LINES])))
            parts.append(f'<span class="gap">{b - a - 2 * CONTEXT_LINES} unchanged lines</span>')
            parts.append(escape("".join(old[b - CONTEXT_LINES : b])))
        else:
            parts.append(escape("".join(old[a:b])))
    return SafeString("".join(parts))
