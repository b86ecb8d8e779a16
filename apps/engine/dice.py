"""Dice are handed to the rules, which never reach for a generator of their own."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Protocol

from apps.engine.audiences import EVERYONE, Audience, SeatId


class Source(Protocol):
    def face(self, sides: int) -> int: ...


class RandomSource:
    """The operating system's generator or, given a seed, a repeatable one."""

    def __init__(self, seed: int | None = None) -> None:
        self._generator = random.SystemRandom() if seed is None else random.Random(seed)

    def face(self, sides: int) -> int:
        return self._generator.randint(1, sides)


class ScriptError(Exception):
    """The faces written down do not fit the dice that the rules called for."""


class ScriptedSource:
    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def face(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise ScriptError(f"the rules called for more than the {self._used} dice given")
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise ScriptError(f"die {self._used} is {face}, which a d{sides} cannot show")
        return face

    def check_all_used(self) -> None:
        if self._used < len(self._faces):
            raise ScriptError(f"{len(self._faces)} dice were given, but {self._used} were drawn")


# Each log is numbered by itself, so that a gap in one never betrays a roll in another.
Log = Literal["rules", "posts", "private"]


@dataclass(frozen=True)
class Roll:
    log: Log
    number: int  # 0 in the private log, whose rolls are counted for each circle of readers
    label: str
    sides: int
    faces: tuple[int, ...]
    seat: SeatId | None
    audience: Audience


@dataclass
class Dice:
    """The dice of one move. Rolls are numbered on from the last in their log."""

    source: Source
    last_number: int = 0
    last_in_posts: int = 0
    drawn: list[Roll] = field(default_factory=list)

    def roll(
        self,
        *,
        sides: int,
        label: str,
        count: int = 1,
        seat: SeatId | None = None,
        audience: Audience = EVERYONE,
    ) -> Roll:
        faces = [self.source.face(sides) for _ in range(count)]
        log: Log = "rules" if audience.everyone else "private"
        return self.note(faces, log, sides=sides, label=label, seat=seat, audience=audience)

    def note(
        self,
        faces: list[int],
        log: Log,
        *,
        sides: int,
        label: str,
        seat: SeatId | None,
        audience: Audience,
    ) -> Roll:
        """Put on record faces that were drawn straight from `source`."""
        self.last_number += log == "rules"
        self.last_in_posts += log == "posts"
        number = {"rules": self.last_number, "posts": self.last_in_posts}.get(log, 0)
        self.drawn.append(Roll(log, number, label, sides, tuple(faces), seat, audience))
        return self.drawn[-1]


class NoDice:
    """For looking ahead at a move. Whatever would be rolled comes up 1, and is not on record."""

    def face(self, sides: int) -> int:
        return 1


class MiddlingDice(NoDice):
    """For a forecast, in which every die falls in the middle."""

    def face(self, sides: int) -> int:
        return (sides + 1) // 2
