"""What a scene's diagram shows, and all that follows from it: components, dormancy, sharing."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Literal

from pydantic import BaseModel

from apps.engine.text import fold
from apps.fairy_flows.rules.numbers import SORTS, Sort

End = str  # a member's name, or "#" and a link's number
Component = frozenset[str]
LinkKind = Literal["connection", "diode"]
Speed = Literal["fast", "slow"]


class Member(BaseModel):
    name: str
    place: int  # on the diagram, for as long as they stay
    is_thing: bool = False
    tokens: dict[Sort, int] = dict.fromkeys(SORTS, 0)


class Link(BaseModel):
    number: int
    kind: LinkKind
    speed: Speed
    ends: tuple[End, End]  # a diode's active end is first
    rating: int
    maker: str = ""  # nobody, if the GM placed it
    lane: int = 0  # keeps it apart from others with the same ends

    @property
    def as_end(self) -> End:
        return f"#{self.number}"

    @property
    def course(self) -> str:
        first, second = map(spoken, self.ends)
        way = f"from {first} to" if self.kind == "diode" else f"between {first} and"
        return f"{self.speed} {self.kind} {way} {second}"

    @property
    def words(self) -> str:
        return f"link {self.number}, the {self.course} ({self.rating})"

    def is_a(self, speed: Speed, kind: LinkKind) -> bool:
        return (self.speed, self.kind) == (speed, kind)


class Spell(BaseModel):
    number: int
    name: str
    caster: str
    needs: dict[Sort, int]


class Web(BaseModel):
    members: list[Member] = []  # in cast order
    links: list[Link] = []  # oldest first
    spells: list[Spell] = []

    def member(self, name: str) -> Member | None:
        return next((each for each in self.members if fold(each.name) == fold(name)), None)

    def link(self, end: End) -> Link | None:
        return next((each for each in self.links if each.as_end == end), None)

    def total(self, sort: Sort) -> int:
        return sum(member.tokens[sort] for member in self.members)

    def free_place(self) -> int:
        return _least_unused(member.place for member in self.members)

    def free_lane(self, ends: tuple[End, End]) -> int:
        return _least_unused(link.lane for link in self.links if set(link.ends) == set(ends))


def spoken(end: End) -> str:
    return f"link {end[1:]}" if end.startswith("#") else end


def _least_unused(used: Iterable[int]) -> int:
    taken = set(used)
    return next(number for number in count() if number not in taken)


def _reached(start: Iterable[str], steps: list[tuple[str, str]]) -> frozenset[str]:
    found = set(start)
    while more := {there for here, there in steps if here in found} - found:
        found |= more
    return frozenset(found)


class Shape:
    """A web as it stands at one moment. Make a new one after any change."""

    def __init__(self, web: Web) -> None:
        self.web = web
        self._stands_with = {member.name: member.name for member in web.members}
        for link in web.links:  # a link is always newer than any that it is attached to
            self._stands_with[link.as_end] = self._stands_with[link.ends[0]]
        fast = [self.feet(link) for link in web.links if link.is_a("fast", "connection")]
        self._joins = fast + [(there, here) for here, there in fast]
        self._components: dict[str, Component] = {}
        for member in web.members:
            if member.name not in self._components:
                component = _reached([member.name], self._joins)
                self._components |= dict.fromkeys(component, component)
        covered = {self.span(link) for link in web.links if link.is_a("fast", "diode")}
        self.dormant = {
            link.number
            for link in web.links
            if (link.is_a("slow", "diode") and self.span(link) in covered)
            or (link.is_a("slow", "connection") and self.is_inside(link))
        }
        self.live = [link for link in web.links if link.number not in self.dormant]
        self._diodes = [self.feet(link) for link in self.live if link.kind == "diode"]
        self.asleep = {
            spell.number
            for spell in web.spells
            if any(self.available(spell.caster, sort) < spell.needs[sort] for sort in SORTS)
        }

    def stands_with(self, end: End) -> str:
        return self._stands_with[end]

    def feet(self, link: Link) -> tuple[str, str]:
        return self._stands_with[link.ends[0]], self._stands_with[link.ends[1]]

    def component(self, end: End) -> Component:
        return self._components[self._stands_with[end]]

    @property
    def components(self) -> list[Component]:
        return list(dict.fromkeys(self._components[member.name] for member in self.web.members))

    def span(self, link: Link) -> tuple[Component, Component]:
        return self.component(link.ends[0]), self.component(link.ends[1])

    def is_inside(self, link: Link) -> bool:
        return len(set(self.span(link))) == 1

    def downstream(self, end: End) -> frozenset[str]:
        """Its component, and everyone that live diodes lead to from there."""
        return _reached(self.component(end), self._joins + self._diodes)

    def upstream(self, end: End) -> frozenset[str]:
        """Its component, and everyone whose tokens and spells come down to it."""
        return _reached(self.component(end), self._joins + [(b, a) for a, b in self._diodes])

    def available(self, end: End, sort: Sort) -> int:
        upstream = self.upstream(end)
        return sum(member.tokens[sort] for member in self.web.members if member.name in upstream)

    def spells(self, end: End) -> list[Spell]:
        upstream = self.upstream(end)
        return [s for s in self.web.spells if s.caster in upstream and s.number not in self.asleep]

    def diodes(self, active: End, receptive: End) -> Iterator[Link]:
        """The live ones, from one end's component to the other's."""
        span = (self.component(active), self.component(receptive))
        return (link for link in self.live if link.kind == "diode" and self.span(link) == span)

    def slow_connections(self, one: End, other: End) -> Iterator[Link]:
        """The live ones, between the two ends' components."""
        both = {self.component(one), self.component(other)}
        slow = (link for link in self.live if link.is_a("slow", "connection"))
        return (link for link in slow if set(self.span(link)) == both)

    def across(self, group: frozenset[str]) -> list[Link]:
        """The fast connections that join a group to the rest of its component."""
        fast = (link for link in self.web.links if link.is_a("fast", "connection"))
        return [link for link in fast if sum(foot in group for foot in self.feet(link)) == 1]
