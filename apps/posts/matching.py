"""Which of a post's rolls is which, after an edit. A result never moves to other words."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from apps.engine.audiences import Audience
from apps.engine.events import Refusal
from apps.engine.text import fold
from apps.games.fulltext import plain
from apps.posts.body import Body, Throw

STORED_ROLL = re.compile(r'<span data-roll="(\w+)"></span>')
NEW_LINE = re.compile(r"<(?:p|li|br|tr|h\d)\b[^>]*>")


class Spot(NamedTuple):
    key: str
    roll: tuple[bool, str, str]  # what is rolled, and its label
    readers: Audience | None  # of its passage
    words: tuple[str, str] | None  # before and after it on its line. None if it was edited out


def _spots(body: Body) -> Iterator[Spot]:
    def spot(throw: Throw, readers: Audience | None, words: tuple[str, str] | None) -> Spot:
        return Spot(throw.key, (throw.for_gms, throw.notation, fold(throw.label)), readers, words)

    unplaced = {throw.key: throw for throw in body.throws}
    for readers, html in [(None, body.html), *((p.audience, p.html) for p in body.passages)]:
        for line in NEW_LINE.split(html):
            parts = STORED_ROLL.split(line)
            for before, key, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
                if key in unplaced:
                    yield spot(
                        unplaced.pop(key), readers, (fold(plain(before)), fold(plain(after)))
                    )
    yield from (spot(throw, None, None) for throw in unplaced.values())


# From the surest likeness to the loosest. Only under the first can several be taken in order.
LIKENESSES: list[Callable[[Spot], Hashable]] = [
    lambda spot: (spot.readers, spot.words),
    lambda spot: spot.words,
    lambda spot: spot.words and spot.words[0],
    lambda spot: (spot.readers, spot.words is None),
    lambda spot: spot.words is None,
    lambda spot: None,
]


def _unclear(roll: tuple[bool, str, str]) -> Refusal:
    return Refusal(
        f"This post has several rolls of {roll[1]}, and it is no longer clear which is which. "
        "Leave the words beside them as they were, or change one line at a time."
    )


def _by_their_words(versions: Iterable[Body], news: list[Spot]) -> dict[str, str]:
    """Words that have only ever stood by one roll keep it, or several edits could swap results."""
    stood_by = defaultdict(set)
    for spot in (each for body in versions for each in _spots(body)):
        stood_by[spot.roll, spot.words].add(spot.key)
    found: dict[str, str] = {}
    for spot in news:
        if len(keys := stood_by[spot.roll, spot.words]) == 1:
            if keys <= {*found.values()}:
                raise _unclear(spot.roll)
            (found[spot.key],) = keys
    return found


def match_rolls(old: Body, new: Body, *, earlier: Sequence[Body] = ()) -> dict[str, str]:
    """For each roll of `new` that is one of `old`'s, the key that it has there."""
    olds, news = list(_spots(old)), list(_spots(new))
    found = _by_their_words([*earlier, old], news) if earlier else {}
    for tier, likeness in enumerate(LIKENESSES):
        olds = [spot for spot in olds if spot.key not in found.values()]
        news = [spot for spot in news if spot.key not in found]
        groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, spots in enumerate((olds, news)):
            for spot in spots:
                groups[spot.roll, likeness(spot)][side].append(spot.key)
        for was, now in groups.values():
            if len(was) == len(now) and (len(was) == 1 or not tier):
                found.update(zip(now, was, strict=True))
    left = {spot.roll for spot in olds if spot.key not in found.values()}
    if unsure := left & {spot.roll for spot in news if spot.key not in found}:
        raise _unclear(min(unsure))
    return found
