"""Pools of d10: counting successes, and the exact chance of each count."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from apps.crm_domains.rules.numbers import DIE, SUCCESSES

# How many faces give no success, one, and two.
FACES = Counter(SUCCESSES.get(face, 0) for face in range(1, DIE + 1))


def successes(faces: Iterable[int]) -> int:
    return sum(SUCCESSES.get(face, 0) for face in faces)


@lru_cache(maxsize=128)
def ways(dice: int) -> tuple[int, ...]:
    """Of the DIE ** dice ways that a pool can fall, how many give each count of successes."""
    # These are the coefficients of (a + bx + cx²) ** dice, each of which follows from the last two.
    a, b, c, counts = FACES[0], FACES[1], FACES[2], [0, FACES[0] ** dice]
    for k in range(1, 2 * dice + 1):
        counts.append(
            (b * (dice - k + 1) * counts[-1] + c * (2 * dice - k + 2) * counts[-2]) // (a * k)
        )
    return tuple(counts[1:])


def chances(dice: int, *, difficulty: int, most: int) -> dict[int, Fraction]:
    """The chance of each count of successes beyond the difficulty, counting no more than `most`."""
    dice, found = max(dice, 0), Counter[int]()
    for count, share in enumerate(ways(dice)):
        found[min(max(count - difficulty, 0), most)] += share
    return {beyond: Fraction(share, DIE**dice) for beyond, share in found.items()}


def chance_of_more(dice: int, than: int) -> Fraction:
    beaten = sum(share * sum(ways(than)[:count]) for count, share in enumerate(ways(dice)))
    return Fraction(beaten, DIE ** (dice + than))
