"""Merging two edits of a page: by line, and within a line by table cell or by sentence.

Nothing smaller is merged, so that no figure is ever half of each.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from itertools import takewhile

from apps.markup.diff3 import Change, Overlap, diff3

SENTENCE_BREAK = re.compile(r"(\n|(?<=[.!?]) +|(?<=[。！？]))")
CELL_BREAK = re.compile(r"((?<!\\)\||\n)")
UNDER_A_HEADER = re.compile(r"(?=.*\|)(?=.*-)[ \t>|:-]+$")
ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
HEADING_OR_QUOTE = re.compile(r"\s*(?:#+\s|>)")


@dataclass(frozen=True)
class Clash:
    base: str
    theirs: str
    mine: str
    both: str
    repeat: int = 0  # tells apart clashes that are otherwise alike

    @property
    def id(self) -> str:
        """The form field for this clash.

        It ignores `mine`, which the editor may rework meanwhile.
        """
        identity = repr((self.base, self.theirs, self.repeat))
        return "clash-" + hashlib.sha256(identity.encode()).hexdigest()[:12]

    def settled(self, choice: str) -> str | None:
        return {"theirs": self.theirs, "mine": self.mine, "both": self.both}.get(choice)


class Conflict(Exception):
    def __init__(self, clashes: list[Clash]) -> None:
        self.clashes = clashes


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n")] if text else []


def _table_lines(lines: list[str]) -> set[int]:
    found = set[int]()
    for number, line in enumerate(lines):
        if number and UNDER_A_HEADER.match(line):
            found |= {number - 1, number}
        elif number - 1 in found and line.strip():
            found.add(number)
    return found


def _likeness(old: str, new: str) -> float:
    return SequenceMatcher(None, old, new).quick_ratio()


def _line_by_line(base: list[str], rows: set[int], change: Change) -> Iterator[Change]:
    """Split a change into lines where they pair up, so that each row or list item merges alone."""
    start, end, new, _ = change
    if any(UNDER_A_HEADER.match(line) for line in base[start:end]):
        yield change._replace(reshapes=True)  # a table's columns have changed
        return
    from_the_end = []
    while start < end and new:
        if len(new) == end - start:
            first, last = 1.0, 0.0
        elif start in rows or ITEM.match(base[start]):
            first, last = _likeness(base[start], new[0]), _likeness(base[end - 1], new[-1])
        else:
            break
        if max(first, last) < 0.6:
            break
        if first >= last:
            yield Change(start, start + 1, new[:1])
            start, new = start + 1, new[1:]
        else:
            from_the_end.append(Change(end - 1, end, new[-1:]))
            end, new = end - 1, new[:-1]
    yield from (Change(start, end, new), *reversed(from_the_end))


def _inside_a_line(base: str, theirs: str, mine: str) -> str | Clash:
    if base in (theirs, mine) or theirs == mine:
        return mine if theirs == base else theirs
    return Clash(base, theirs, mine, both=f"{theirs.rstrip()} {mine.lstrip()}")


def _by_cell(overlap: Overlap) -> list[str | Clash] | None:
    """Merge one row by column. A diff could move one of two equal figures to another column."""
    if {len(lines) for lines in overlap[1:]} != {1} or UNDER_A_HEADER.match(overlap.base[0]):
        return None
    rows = [CELL_BREAK.split(lines[0]) for lines in overlap[1:]]
    if len(set(map(len, rows))) > 1:
        return None
    return [_inside_a_line(*cells) for cells in zip(*rows, strict=True)]


def _by_sentence(overlap: Overlap) -> list[str | Clash] | None:
    sides = overlap[1:]
    base, theirs, mine = (list(filter(None, SENTENCE_BREAK.split("".join(each)))) for each in sides)
    parts = [
        part if isinstance(part, str) else _inside_a_line(*map("".join, part[1:]))
        for part in diff3(base, theirs, mine)
    ]
    # Otherwise the clashing fragments would not read as alternatives, or would run together.
    one_line_of_prose = all(
        len(lines) == 1 and not (ITEM.match(lines[0]) or HEADING_OR_QUOTE.match(lines[0]))
        for lines in sides
    )
    return parts if one_line_of_prose or all(isinstance(part, str) for part in parts) else None


def _one_after_the_other(theirs: list[str], mine: list[str], *, continuing: bool) -> str:
    """Both sets of lines. Those `continuing` the table or list above come first, and stay in it."""
    if continuing:
        rows = [list(takewhile(str.strip, lines)) for lines in (theirs, mine)]
        rest = _one_after_the_other(theirs[len(rows[0]) :], mine[len(rows[1]) :], continuing=False)
        return "".join([*rows[0], *(line for line in rows[1] if line not in rows[0]), rest])
    facing = [*theirs[-1:], *mine[:1]]
    apart = len(facing) == 2 and all(map(str.strip, facing)) and not all(map(ITEM.match, facing))
    return "".join([*theirs, "\n" * apart, *mine])


def _resolved(overlap: Overlap, base: list[str], rows: set[int]) -> list[str | Clash]:
    touches_a_table = not rows.isdisjoint(range(overlap.start, overlap.start + len(overlap.base)))
    below_a_row = overlap.start - 1 in rows
    finer = _by_cell if touches_a_table or below_a_row else _by_sentence
    if overlap.base and (parts := finer(overlap)) is not None:
        return parts
    continuing = below_a_row or bool(overlap.start and ITEM.match(base[overlap.start - 1]))
    both = _one_after_the_other(overlap.theirs, overlap.mine, continuing=continuing)
    return [Clash("".join(overlap.base), "".join(overlap.theirs), "".join(overlap.mine), both)]


def merge(*, base: str, theirs: str, mine: str, choices: Mapping[str, str]) -> str:
    """The merged text. Raises `Conflict`, with every clash, unless `choices` settles them all."""
    lines, alike = _lines(base), Counter[str]()
    rows = _table_lines(lines)
    parts: list[str | Clash] = []
    for coarse in diff3(lines, _lines(theirs), _lines(mine), partial(_line_by_line, lines, rows)):
        for part in [coarse] if isinstance(coarse, str) else _resolved(coarse, lines, rows):
            if isinstance(part, Clash):
                alike[part.id] += 1
                part = replace(part, repeat=alike[part.id])
            parts.append(part)
    merged = []
    for part in parts:
        text = part.settled(choices.get(part.id, "")) if isinstance(part, Clash) else part
        if text is None:
            raise Conflict([each for each in parts if isinstance(each, Clash)])
        merged.append(text)
    return "".join(merged).strip()
