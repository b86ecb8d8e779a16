"""Which of a post's rolls is which, after an edit. A result never moves to other words."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Set
from typing import NamedTuple

from apps.engine.audiences import Audience
from apps.engine.events import Refusal
from apps.engine.text import fold
from apps.games.fulltext import plain
from apps.posts.body import Body, Throw

STORED_ROLL = re.compile(r'<span data-roll="(\w+)"></span>')
NEW_LINE = re.compile(r"<(?:p|li|br|tr|h\d)\b[^>]*>")
LEAST_SHARED = 0.5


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


def match_rolls(old: Body, new: Body) -> dict[str, str]:
    """For each roll of `new` that is one of `old`'s, the key that it has there."""
    olds, news = list(_spots(old)), list(_spots(new))
    found: dict[str, str] = {}
    for tier, likeness in enumerate(LIKENESSES):
        groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, spots in enumerate((olds, news)):
            for spot in spots:
                groups[spot.roll, likeness(spot)][side].append(spot.key)
        for was, now in groups.values():
            if len(was) == len(now) and (len(was) == 1 or not tier):
                found.update(zip(now, was, strict=True))
        olds = [spot for spot in olds if spot.key not in found.values()]
        news = [spot for spot in news if spot.key not in found]
    if unsure := {spot.roll for spot in olds} & {spot.roll for spot in news}:
        raise _unclear(min(unsure)[1])
    return found


def refuse_a_trade(first: Body, old: Body, new: Body) -> None:
    """Of several like rolls, each has to keep words that are most like those it was made with.

    `match_rolls` sees one edit at a time, and over several a good result could change places.
    """
    made, stood = list(_spots(first)), {spot.key: spot.words for spot in _spots(old)}
    runs = {spot.key: _runs(spot) for spot in made}
    for spot in _spots(new):
        like = [each for each in made if each.roll == spot.roll]
        as_before = [stood[spot.key], *(each.words for each in like if each.key == spot.key)]
        if len(like) > 1 and spot.words and spot.words not in as_before:
            now = _runs(spot)
            shared = {each.key: _share(now, runs[each.key]) for each in like}
            if shared.pop(spot.key, 0) <= max(LEAST_SHARED, *shared.values()):
                raise _unclear(spot.roll[1])


def _runs(spot: Spot) -> set[tuple[int, str]]:
    """Each three letters running, by side. Most survive a mended spelling, in any script."""
    sides = enumerate(spot.words or ())
    return {(side, text[at : at + 3]) for side, text in sides for at in range(len(text) - 2)}


def _share(ours: Set[object], theirs: Set[object]) -> float:
    return len(ours & theirs) / (min(len(ours), len(theirs)) or 1)


def _unclear(notation: str) -> Refusal:
    return Refusal(
        f"This post has several rolls of {notation}, and it is no longer clear which is which. "
        "Keep the words beside each close to those that it was rolled with."
    )
