"""Three-way merges. The smallest thing merged is a sentence, so no figure is ever half of each."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from merge3 import Merge3

SENTENCE_BREAK = re.compile(r"(\n|(?<=[.!?]) +|(?<=[。！？]))")


@dataclass(frozen=True)
class Clash:
    base: str
    theirs: str
    mine: str
    repeat: int = 0  # tells apart clashes that are otherwise alike

    @property
    def id(self) -> str:
        """Not from the editor's own text, which they may rework before choosing to keep it."""
        identity = repr((self.base, self.theirs, self.repeat))
        return "clash-" + hashlib.sha256(identity.encode()).hexdigest()[:12]

    def settled(self, choice: str) -> str | None:
        between = "\n" if self.theirs.endswith("\n") else " "
        both = between.join(filter(None, [self.theirs, self.mine]))
        return {"theirs": self.theirs, "mine": self.mine, "both": both}.get(choice)


class Conflict(Exception):
    def __init__(self, clashes: list[Clash]) -> None:
        self.clashes = clashes


def _lines(text: str) -> list[str]:
    return f"{text}\n".splitlines(keepends=True) if text else []


def _sentences(text: str) -> list[str]:
    return [part for part in SENTENCE_BREAK.split(text) if part]


def _merged(base: list[str], theirs: list[str], mine: list[str]) -> list[str | Clash]:
    return [
        Clash("".join(group[1]), "".join(group[2]), "".join(group[3]))
        if group[0] == "conflict"
        else "".join(group[1])
        for group in Merge3(base, theirs, mine).merge_groups()
    ]


def _by_sentence(clash: Clash) -> list[str | Clash]:
    """A second try, for edits to neighbouring lines or to one long paragraph."""
    texts = (clash.base, clash.theirs, clash.mine)
    parts = _merged(*map(_sentences, texts))
    # Where lines have come or gone, clashing fragments would no longer read as alternatives.
    lined_up = len({text.count("\n") for text in texts}) == 1
    return parts if lined_up or not any(isinstance(part, Clash) for part in parts) else [clash]


def merge(*, base: str, theirs: str, mine: str, choices: Mapping[str, str]) -> str:
    """Raises `Conflict`, with every clash, unless `choices` settles them all."""
    parts: list[str | Clash] = []
    alike = Counter[str]()
    for coarse in _merged(_lines(base), _lines(theirs), _lines(mine)):
        for part in _by_sentence(coarse) if isinstance(coarse, Clash) else [coarse]:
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
