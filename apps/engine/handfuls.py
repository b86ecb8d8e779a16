"""A handful of like dice, such as the 4d6kh3 of a roll, and how it falls."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from apps.engine.dice import Source
from apps.engine.events import Refusal

MOST_DICE = 200
MOST_SIDES = 1000
LONGEST_CHAIN = 100  # of one die that explodes or is rolled again
FUDGE_SIDES = 3  # 1, 2 and 3 stand for minus, blank and plus

DIE = re.compile(r"d(\d+|%|f(?![^\W\d_kdrx]))", re.I)
MODIFIER = re.compile(
    r"""(?P<explodes>!)(?!=)
      | \ ?(?P<keep>k[hl]?|d[hl])(?P<how_many>\d*)(?![^\W\d_rfx])(?![rfx](?![\d<>(]))
      | \ ?(?P<kind>r[or]?|f|dbl|cs|(?=[<>]))(?P<test>[<>]=?|=)?(?:(?<=[<>=])\ )?(?P<mark>\d+)
    """,
    re.I | re.X,
)
KINDS = {"r": "rerolls", "rr": "rerolls", "ro": "rerolls", "f": "fails", "dbl": "doubles"}


class Fall(BaseModel):
    """The faces rolled for one handful."""

    sign: int = 1  # in format 1, whose rolls were all plain sums
    sides: int
    faces: list[int]
    counted: list[bool]  # kept or, in a pool, worth something
    worth: list[int] = []  # of each face, in a pool with doubles or failures
    fudge: bool = False

    @property
    def shown(self) -> Iterator[tuple[str, bool, str]]:
        """Each face, whether it counts, and what it counts for if that is not plain."""
        for place, (face, counted) in enumerate(zip(self.faces, self.counted, strict=True)):
            note = {2: "×2", -1: "−1"}.get(self.worth[place], "") if self.worth else ""
            yield ("−0+"[face - 1] if self.fudge else str(face)), counted, note


@dataclass
class Handful:
    sides: int
    fudge: bool = False
    explodes: bool = False
    drop: int | None = None  # how many, or else
    keep: int | None = None
    highest: bool = True  # which end is kept
    rerolls: range | None = None
    just_once: bool = False
    wins: range | None = None  # the faces that are successes, in a pool
    fails: range | None = None  # that take one away
    doubles: range | None = None  # that count twice

    def fall(self, count: int, source: Source) -> tuple[Fall, int]:
        dice = [each for _ in range(count) for each in self._one_die(source)]
        faces = [face for face, _ in dice]
        standing = [place for place, (_, stands) in enumerate(dice) if stands]
        keep = max(len(standing) - (self.drop or 0), 0) if self.keep is None else self.keep
        kept = set(sorted(standing, key=faces.__getitem__, reverse=self.highest)[:keep])
        worth = [self._worth(face) * (place in kept) for place, face in enumerate(faces)]
        counted = [p in kept and (self.wins is None or w != 0) for p, w in enumerate(worth)]
        noted = worth if self.fails or self.doubles else []
        fall = Fall(sides=self.sides, faces=faces, counted=counted, worth=noted, fudge=self.fudge)
        return fall, sum(worth)

    def _one_die(self, source: Source) -> Iterator[tuple[int, bool]]:
        """Each face that one die shows, and whether it stands."""
        may_reroll = True
        for left in reversed(range(LONGEST_CHAIN)):
            face = source.face(self.sides)
            again = may_reroll and face in (self.rerolls or ()) and left > 0
            may_reroll = not (again and self.just_once)
            yield face, not again
            if not (again or (self.explodes and face == self.sides)):
                return

    def _worth(self, face: int) -> int:
        if self.wins is None:
            return face - 2 if self.fudge else face
        if face in self.wins:
            return 2 if face in (self.doubles or ()) else 1
        return -(face in (self.fails or ()))


def check_count(dice: int) -> None:
    if dice > MOST_DICE:
        raise Refusal(f"That is {dice:,} dice, and a post can roll {MOST_DICE} at most.")


def _faces(test: str, mark: int, sides: int) -> range:
    least = {">": mark + 1, "<": 1, "<=": 1}.get(test, mark)
    most = {"<": mark - 1, ">": sides, ">=": sides}.get(test, mark)
    return range(max(least, 1), min(most, sides) + 1)


def _settings(modifier: re.Match[str], sides: int) -> dict[str, object]:
    if modifier["explodes"]:
        return {"explodes": True}
    if choice := (modifier["keep"] or "").lower():
        how_many = int(modifier["how_many"] or 1)
        return {
            "keep" if choice[0] == "k" else "drop": how_many,
            "highest": choice not in ("kl", "dh"),
        }
    kind = modifier["kind"].lower()
    test = modifier["test"] or (">=" if kind == "dbl" else "=")
    once = {"just_once": True} if kind == "ro" else {}
    return {KINDS.get(kind, "wins"): _faces(test, int(modifier["mark"]), sides), **once}


def read_handful(text: str, start: int) -> tuple[Handful, int] | None:
    """The die and its modifiers at `start`, and where they end. No modifier is taken twice."""
    die = DIE.match(text, start)
    if die is None:
        return None
    name, end = die[1].lower(), die.end()
    sides = {"%": 100, "f": FUDGE_SIDES}.get(name) or int(name)
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"{die[0]} cannot be rolled: a die has from 1 to {MOST_SIDES:,} sides.")
    given: dict[str, object] = {}
    while found := MODIFIER.match(text, end):
        if (more := _settings(found, sides)).keys() & given.keys():
            break
        given, end = given | more, found.end()
    handful = Handful(sides, fudge=name == "f")
    vars(handful).update(given)
    _check(handful, text[start:end])
    return handful, end


def _check(handful: Handful, typed: str) -> None:
    settling = set(range(1, handful.sides + 1 - handful.explodes))
    if not settling - set(() if handful.just_once else handful.rerolls or ()):
        raise Refusal(f"{typed} would go on rolling for ever.")
    if handful.wins is None and (handful.fails, handful.doubles) != (None, None):
        raise Refusal(f"{typed} needs to say what a success is, as in 7d10>=7dbl10 or 7d10>=7f1.")
    if handful.fudge and (handful.wins, handful.rerolls) != (None, None):
        raise Refusal(f"{typed} cannot be rolled: Fudge dice are only added up.")
