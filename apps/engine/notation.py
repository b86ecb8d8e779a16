"""Dice as people write them in posts. Every character is understood, or the roll is refused."""

import re
import unicodedata
from dataclasses import dataclass

from pydantic import BaseModel

from apps.engine.dice import Source
from apps.engine.events import Refusal
from apps.engine.text import tidy_line

MOST_DICE = 200
MOST_SIDES = 1000
LONGEST_ROLL = 120  # characters, with its label
LONGEST_CHAIN = 100  # of one exploding die

TERM = re.compile(
    r"""(?P<count>\d*)d(?P<sides>\d+|%)(?P<explodes>!)?
        (?:\ ?(?P<keep>k[hl]?|d[hl])(?P<how_many>\d*)(?![^\W\d]))?
        (?:\ ?(?P<test>[<>]=?)\ ?(?P<mark>\d+))?
      | (?P<number>\d+)""",
    re.I | re.X,
)
DICE = re.compile(r"[\d +-]*d[\d%]", re.I)
ADVANTAGE = re.compile(r"\b(?:dis|(?:dis)?adv(?:antage)?)\b", re.I)
SIGN = re.compile(r" ?([+-]) ?")
# What would be a dropped term if it were taken for part of a label.
ARITHMETIC = re.compile(
    r"^\d++(?!st|nd|rd|th)|^[+\-*/×÷<>=!^%.,]|^[xrfe] ?\d|^\( ?[\d+-]"
    r"|\b\d*d[\d%]|[+*×÷] ?\d|\s[-/] ?\d",
    re.I,
)
SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<="})
EXAMPLES = "Write it like 2d6+3, 4d6kh3, 3d6!, 6d10>=7 or 1d20+6 dex save."


@dataclass(frozen=True)
class Handful:
    sign: int
    count: int
    sides: int
    explodes: bool
    drop: int | None  # how many, or else
    keep: int | None
    highest: bool  # which end is kept
    wins: range | None  # the faces that are successes, in a pool


class Fall(BaseModel):
    """The faces rolled for one term of a roll, such as the 2d6 of 2d6+3."""

    sign: int
    sides: int
    faces: list[int]
    counted: list[bool]  # kept or, in a pool, a success

    @property
    def shown(self) -> list[tuple[int, bool]]:
        return list(zip(self.faces, self.counted, strict=True))


@dataclass(frozen=True)
class Notation:
    text: str
    label: str
    handfuls: tuple[Handful, ...]
    bonus: int

    @property
    def dice(self) -> int:
        return sum(each.count for each in self.handfuls)

    @property
    def is_pool(self) -> bool:
        return any(each.wins is not None for each in self.handfuls)

    def throw(self, source: Source) -> tuple[list[Fall], int]:
        falls = [_fall(each, source) for each in self.handfuls]
        scores = (
            fall.sign * (1 if self.is_pool else face)
            for fall in falls
            for face, counted in fall.shown
            if counted
        )
        return falls, sum(scores) + self.bonus


def _fall(handful: Handful, source: Source) -> Fall:
    faces = []
    for _ in range(handful.count):
        for _ in range(LONGEST_CHAIN):
            faces.append(source.face(handful.sides))
            if not handful.explodes or faces[-1] < handful.sides:
                break
    keep = len(faces) - (handful.drop or 0) if handful.keep is None else handful.keep
    kept = set(sorted(range(len(faces)), key=faces.__getitem__, reverse=handful.highest)[:keep])
    counted = [
        place in kept and (handful.wins is None or face in handful.wins)
        for place, face in enumerate(faces)
    ]
    return Fall(sign=handful.sign, sides=handful.sides, faces=faces, counted=counted)


def check_count(dice: int) -> None:
    if dice > MOST_DICE:
        raise Refusal(f"That is {dice:,} dice, and a post can roll {MOST_DICE} at most.")


def _handful(term: re.Match[str], sign: int) -> Handful:
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    check_count(count)
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"{term[0]} cannot be rolled: a die has from 1 to {MOST_SIDES:,} sides.")
    if term["explodes"] and sides == 1:
        raise Refusal(f"{term[0]} would explode for ever.")
    choice, how_many = (term["keep"] or "").lower(), int(term["how_many"] or 1)
    if choice and how_many > count:
        raise Refusal(f"{term[0]} keeps or drops more dice than it rolls.")
    mark, top = int(term["mark"] or 0), sides + 1
    wins = {
        ">": range(mark + 1, top),
        ">=": range(mark, top),
        "<": range(mark),
        "<=": range(mark + 1),
    }
    return Handful(
        sign=sign,
        count=count,
        sides=sides,
        explodes=bool(term["explodes"]),
        drop=how_many if choice.startswith("d") else None,
        keep=how_many if choice.startswith("k") else None,
        highest=choice not in ("kl", "dh"),
        wins=wins.get(term["test"]),
    )


def read_roll(typed: str, label: str = "") -> Notation:
    if len(typed) + len(label) > LONGEST_ROLL:
        raise Refusal(f"A roll with its label has at most {LONGEST_ROLL} characters.")
    text = tidy_line(unicodedata.normalize("NFKC", typed)).translate(SIGNS)
    if not DICE.match(text):  # "Stealth: 1d20+5", or a label between the tags
        words, _, dice = text.rpartition(":")
        if words or DICE.match(label):
            return read_roll(dice, f"{label} {words}") if words else read_roll(label, text)
    handfuls, bonus, end = [], 0, 0
    while (sign := SIGN.match(text, end)) or not end:
        term = TERM.match(text, sign.end() if sign else 0)
        if term is None:
            break
        direction, end = -1 if sign and sign[1] == "-" else 1, term.end()
        if term["number"]:
            bonus += direction * int(term["number"])
        else:
            handfuls.append(_handful(term, direction))
    if not handfuls:
        raise Refusal(f"The roll “{text}” does not begin with dice. {EXAMPLES}")
    rest = text[end:]
    words = re.sub(r"^(?:[,.;] |[ :#])+", "", rest)
    if rest and (words == rest or ARITHMETIC.search(words)):
        raise Refusal(
            f"In the roll “{text}”, “{rest.strip()}” is not understood. {EXAMPLES} A label with "
            "sums in it goes first: [roll=your label]1d20[/roll]."
        )
    if ADVANTAGE.search(words) and handfuls[0].count == 1:
        raise Refusal("A label changes no dice. Advantage is 2d20kh1, and disadvantage 2d20kl1.")
    if len({each.wins is None for each in handfuls}) > 1:
        raise Refusal(f"“{text}” mixes a sum with a count of successes. Make it two rolls.")
    whole_label = " ".join(filter(None, [tidy_line(label).strip("\"'"), words]))
    notation = Notation(text[:end].replace(" ", "").lower(), whole_label, tuple(handfuls), bonus)
    check_count(notation.dice)
    return notation
