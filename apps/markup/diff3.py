"""Lining up two people's changes to one list of pieces, such as lines or sentences."""

from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple


class Change(NamedTuple):
    """The base's pieces from `start` up to `end` become `new`."""

    start: int
    end: int
    new: list[str]
    reshapes: bool = False  # so that nothing can safely be added beside it

    @property
    def grows(self) -> bool:
        return self.reshapes or len(self.new) > self.end - self.start


class Overlap(NamedTuple):
    """A stretch of the base, from `start`, that each of them changed in their own way."""

    start: int
    base: list[str]
    theirs: list[str]
    mine: list[str]


Splitter = Callable[[Change], Iterable[Change]]


def piece_by_piece(change: Change) -> Iterator[Change]:
    """Where as many pieces come as go, each replaces its own."""
    if len(change.new) != change.end - change.start:
        yield change
        return
    for place, piece in enumerate(change.new, change.start):
        yield Change(place, place + 1, [piece])


def _changes(base: list[str], edited: list[str], split: Splitter) -> Iterator[Change]:
    for kind, start, end, first, last in SequenceMatcher(None, base, edited).get_opcodes():
        if kind != "equal":
            for change in split(Change(start, end, edited[first:last])):
                if change.new != base[change.start : change.end]:
                    yield change


def _collide(earlier: Change, later: Change) -> bool:
    """Whether two changes overlap, or touch and both add something, which may be the same thing."""
    return later.start < earlier.end or (
        later.start == earlier.end and earlier.grows and later.grows
    )


def _applied(base: list[str], changes: Iterable[Change], start: int, end: int) -> list[str]:
    pieces = []
    for change in changes:
        pieces += base[start : change.start] + change.new
        start = change.end
    return pieces + base[start:end]


def diff3(
    base: list[str], theirs: list[str], mine: list[str], split: Splitter = lambda change: [change]
) -> Iterator[str | Overlap]:
    """The merged pieces in order. `split` may break a change into parts that merge separately."""
    changes = [(each, by) for by in (0, 1) for each in _changes(base, (theirs, mine)[by], split)]
    groups: list[list[tuple[Change, int]]] = []
    latest: dict[int, Change] = {}  # each side's last change in the last group
    for change, by in sorted(changes, key=lambda each: each[0][:2]):
        if not (1 - by in latest and _collide(latest[1 - by], change)):
            groups.append([])
            latest = {}
        groups[-1].append((change, by))
        latest[by] = change
    done = 0
    for group in groups:
        start, end = group[0][0].start, max(change.end for change, _ in group)
        yield from base[done:start]
        was, done = base[start:end], end
        one, other = (
            _applied(base, (change for change, by in group if by == side), start, end)
            for side in (0, 1)
        )
        if was in (one, other) or one == other:
            yield from other if one == was else one
        else:
            yield Overlap(start, was, one, other)
    yield from base[done:]
