"""Elements, Powers and pawns. That there are four of each is the one thing no vote can change."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from apps.engine.text import fold

Element = Literal["air", "fire", "earth", "water"]
Power = Literal["primus", "secundus", "tertius", "quartus"]
ELEMENTS: tuple[Element, ...] = get_args(Element)
POWERS: tuple[Power, ...] = get_args(Power)
MOST_PAWNS = 40

Totals = dict[Element, int]
NAMED = re.compile("|".join(ELEMENTS))


def letter(element: Element) -> str:
    return element[0].upper()


def count(*hands: str) -> Totals:
    pawns = "".join(hands)
    return {element: pawns.count(letter(element)) for element in ELEMENTS}


def spell(totals: Totals) -> str:
    return "".join(letter(element) * totals[element] for element in ELEMENTS)


def swap(hand: str, *, give: Element, take: Element) -> str:
    return spell(count(hand.replace(letter(give), letter(take), 1)))


def unevenness(totals: Totals) -> int:
    return sum(total**2 for total in totals.values())


def evening_out(totals: Totals, *, pawns: int, most: int) -> Totals:
    """The `pawns` more, at `most` of an element, that leave `totals` as even as they can be."""
    added = dict.fromkeys(ELEMENTS, 0)
    for _ in range(pawns):
        allowed: Iterable[Element] = (element for element in ELEMENTS if added[element] < most)
        added[min(allowed, key=lambda element: totals[element] + added[element])] += 1
    return added


def is_even(totals: Totals) -> bool:
    return max(totals.values()) - min(totals.values()) <= 1


def _letters_of(part: str) -> str:
    """Its counts come all before their elements, or all after. "A4 F" could be either."""
    marks = NAMED.sub(lambda found: found[0][0], re.sub(r"[×x:](?=\d)|(?<=\d)[×x]", "", part))
    if re.fullmatch(r"[afew]*|(\d{1,2}[afew]+)+", marks):
        counts = re.findall(r"(\d*)(\D)", marks)
    elif re.fullmatch(r"([afew]\d{1,2})+", marks):
        counts = [(times, mark) for mark, times in re.findall(r"(\D)(\d+)", marks)]
    else:
        raise ValueError("write them as AAFFEEWW, or as 4 Air, 4 Fire")
    return "".join(mark.upper() * int(times or 1) for times, mark in counts)


def _as_pawns(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    letters = "".join(map(_letters_of, re.split(r"[,.;+&/]|and|(?<=\D)-(?=\D)", fold(typed))))
    if not 0 < len(letters) <= MOST_PAWNS:
        raise ValueError(f"a Mage has from 1 to {MOST_PAWNS}")
    return spell(count(letters))


Pawns = Annotated[str, BeforeValidator(_as_pawns)]
AnyCaseElement = Annotated[Element, BeforeValidator(lambda typed: fold(str(typed)))]
