"""Cutting links until no two live ones conflict."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from apps.engine.text import sentence
from apps.fairy_flows.rules.web import End, Link, Shape, Web


@dataclass(frozen=True)
class Cut:
    link: Link
    why: str = ""
    resists: bool = True  # a link that merely hung on another need not be beaten


def detach(web: Web, end: End, why: str) -> list[Cut]:
    """Take away all that is attached to an end, however indirectly."""
    cuts = []
    while link := next((each for each in web.links if end in each.ends), None):
        cuts += cut(web, link, why, resists=False)
    return cuts


def cut(web: Web, link: Link, why: str = "", *, resists: bool = True) -> list[Cut]:
    web.links.remove(link)
    attached = detach(web, link.as_end, f"it hangs on link {link.number}")
    return [Cut(link, why, resists), *attached]


def _conflict(shape: Shape, one: Link, other: Link) -> bool:
    if one.kind == other.kind == "diode":
        return shape.span(one) == shape.span(other)[::-1]
    slow_diode = one.is_a("slow", "diode") or other.is_a("slow", "diode")
    return slow_diode and set(shape.span(one)) == set(shape.span(other))


def _frailty(link: Link) -> tuple[int, int]:
    return link.rating, -link.number


def _losers(shape: Shape, new: Link | None, slept: set[int]) -> Iterator[Cut]:
    def standing(link: Link) -> tuple[bool, bool, tuple[int, int]]:
        return link is new, link.kind == "diode" and link.number in slept, _frailty(link)

    for link in shape.web.links:
        if link.kind == "diode" and shape.is_inside(link):
            yield Cut(link, "its ends now share a component")
    for pair in combinations([link for link in shape.live if not shape.is_inside(link)], 2):
        if _conflict(shape, *pair):
            loser, winner = sorted(pair, key=standing)
            rival = f"the new {winner.kind}" if winner is new else f"link {winner.number}"
            yield Cut(loser, f"it cannot stand with {rival}")


def settle(web: Web, before: Shape, new: Link | None = None) -> list[Cut]:
    """`before` is the shape that the web had before the change. Each pass cuts, so it ends."""
    cuts: list[Cut] = []
    slept = set(before.dormant)
    while True:
        shape = Shape(web)
        slept |= shape.dormant
        loser = min(_losers(shape, new, slept), key=lambda c: _frailty(c.link), default=None)
        if loser is None:
            return cuts
        cuts += cut(web, loser.link, loser.why)


def consequences(before: Shape, web: Web, cuts: list[Cut]) -> list[str]:
    """What a change has done, in sentences."""
    after = Shape(web)
    lines = [f"{c.link.words}, is cut{': ' if c.why else ''}{c.why}." for c in cuts]
    for link in web.links:
        if (dormant := link.number in after.dormant) != (link.number in before.dormant):
            lines.append(f"{link.words}, {'is dormant' if dormant else 'wakes'}.")
    for spell in web.spells:
        if (asleep := spell.number in after.asleep) != (spell.number in before.asleep):
            lines.append(f"The spell {spell.name} {'sleeps' if asleep else 'wakes'}.")
    return [sentence(line) for line in lines]
