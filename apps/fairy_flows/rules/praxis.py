"""The Praxis roll: what it must reach, how likely that is, and the roll itself."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator
from pydantic_core import PydanticCustomError

from apps.engine.dice import Roll
from apps.engine.events import Term, Working
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.numbers import DIFFICULTY

MOST_DICE, MOST_SIDES = 10, 100
NOTATION = re.compile(r"([0-9]{0,3})d([0-9]{1,3})([+-][0-9]{1,2})?")


class PraxisDice(NamedTuple):
    number: int
    sides: int
    bonus: int

    @classmethod
    def read(cls, typed: object) -> "PraxisDice":
        plain = "".join(unicodedata.normalize("NFKC", str(typed)).lower().split())
        if found := NOTATION.fullmatch(re.sub("[−–]", "-", plain)):
            dice = cls(int(found[1] or 1), int(found[2]), int(found[3] or 0))
            if 1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES:
                return dice
        raise PydanticCustomError(
            "dice",
            "Write up to {dice} dice of up to {sides} sides and any bonus, such as 3d6+8",
            {"dice": MOST_DICE, "sides": MOST_SIDES},
        )

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    def sums(self) -> Counter[int]:
        """In how many ways the faces can add up to each number."""
        ways = Counter({0: 1})
        for _ in range(self.number):
            ways, fewer = Counter(), ways
            for total, count in fewer.items():
                for face in range(1, self.sides + 1):
                    ways[total + face] += count
        return ways


Notation = Annotated[str, BeforeValidator(lambda typed: str(PraxisDice.read(typed)))]


class Bar(BaseModel, frozen=True):
    """One thing that a total must do."""

    least: int
    why: str  # completes "it must ..."


def meet(difficulty: int) -> Bar:
    return Bar(least=difficulty, why=f"meet the difficulty of {difficulty}")


def beat(rating: int, what: str) -> Bar:
    return Bar(least=rating + 1, why=f"beat {what}")


@dataclass(frozen=True)
class Check:
    dice: PraxisDice
    praxis: int
    bars: tuple[Bar, ...]
    modifiers: tuple[Term, ...] = ()
    free_success: bool = False

    @property
    def needed(self) -> int:
        return self.highest.least

    @property
    def highest(self) -> Bar:
        return max(self.bars, key=lambda bar: bar.least)

    @property
    def terms(self) -> list[Term]:
        base = [Term(label="Base", value=self.dice.bonus)] if self.dice.bonus else []
        return [*base, Term(label="Praxis", value=self.praxis), *self.modifiers]

    @property
    def rolled(self) -> PraxisDice:
        return self.dice._replace(bonus=sum(term.value for term in self.terms))

    def total(self, faces: int) -> int:
        total = faces + self.rolled.bonus
        return max(total, DIFFICULTY) if self.free_success else total

    @property
    def chance(self) -> Fraction:
        sums = self.dice.sums()
        good = sum(ways for faces, ways in sums.items() if self.total(faces) >= self.needed)
        return Fraction(good, sums.total())

    @property
    def odds(self) -> str:
        """The chance in words, which never rounds a long shot to none or a good one to sure."""
        if self.chance in (0, 1):
            return "Certain" if self.chance else "None"
        return f"{min(max(float(self.chance), 0.001), 0.999):.1%}"

    def working(self, roll: Roll) -> Working:
        faces = sum(roll.faces)
        label = str(self.dice._replace(bonus=0))
        terms = [Term(label=label, value=faces, operator="", roll=roll.number), *self.terms]
        if lift := self.total(faces) - faces - self.rolled.bonus:
            terms.append(Term(label="A trickle-fey's free success", value=lift))
        return Working(
            label="Total",
            terms=tuple(terms),
            total=self.total(faces),
            rule=Rule.PRAXIS,
            faces=roll.faces,
        )
