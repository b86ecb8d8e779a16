"""Three-way merges. The smallest thing merged is a sentence, so no figure is ever half of each."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from merge3 import Merge3

SENTENCE_BREAK = re.compile(r"(\n|(?<=[.!?]) +|(?<=[。！？]))")


@dataclass(frozen=True)
class Clash:
    theirs: str
    mine: str

    @property
    def id(self) -> str:
        """From its content, so that a choice cannot be applied to some other clash."""
        return "clash-" + hashlib.sha256(repr((self.theirs, self.mine)).encode()).hexdigest()[:12]

    def settled(self, choice: str) -> str | None:
        both = "\n".join(filter(None, [self.theirs, self.mine]))
        return {"theirs": self.theirs, "mine": self.mine, "both": both}.get(choice)


class Conflict(Exception):
    def __init__(self, clashes: list[Clash]) -> None:
        self.clashes = clashes


def _lines(text: str) -> list[str]:
    return f"{text}\n".splitlines(keepends=True) if text else []


def _sentences(text: str) -> list[str]:
    return [part for part in SENTENCE_BREAK.split(text) if part]


def _by_sentence(base: str, theirs: str, mine: str) -> str | Clash:
    """A second try, for edits to neighbouring lines or to one long paragraph."""
    groups = list(Merge3(_sentences(base), _sentences(theirs), _sentences(mine)).merge_groups())
    if any(group[0] == "conflict" for group in groups):
        return Clash(theirs, mine)
    return "".join("".join(group[1]) for group in groups)


def merge(*, base: str, theirs: str, mine: str, choices: Mapping[str, str]) -> str:
    """Raises `Conflict`, with every clash, unless `choices` settles them all."""
    parts = [
        _by_sentence(*map("".join, group[1:])) if group[0] == "conflict" else "".join(group[1])
        for group in Merge3(_lines(base), _lines(theirs), _lines(mine)).merge_groups()
    ]
    merged = []
    for part in parts:
        text = part.settled(choices.get(part.id, "")) if isinstance(part, Clash) else part
        if text is None:
            raise Conflict([each for each in parts if isinstance(each, Clash)])
        merged.append(text)
    return "".join(merged).strip()
