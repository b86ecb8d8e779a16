"""A web made ready for `diagram.html`, which draws it and says the same in words."""

import textwrap
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase

from apps.engine.text import listed, sentence, shortened
from apps.fairy_flows.geometry import Layout, Point, Route
from apps.fairy_flows.rules.magic import amounts
from apps.fairy_flows.rules.numbers import SORTS, Sort
from apps.fairy_flows.rules.web import Component, End, Link, Member, Shape, Web

HUES = 6
MOST_NUMBERED = 12  # with more links, a number shows only where it is needed
NAME_WIDTH, NAME_LINES, LINE_HEIGHT = 9, 3, 13


@dataclass(frozen=True)
class Group:
    letter: str
    hue: int
    spots: list[Point]
    curves: list[str]


@dataclass(frozen=True)
class Node:
    member: Member
    at: Point
    group: Group | None
    lines: list[tuple[str, int]]  # of its name, each with its height
    tokens: list[tuple[dict[Sort, int], bool, int]]  # held, then usable; each with a height
    marks: str  # CSS classes

    @property
    def on_the_left(self) -> bool:
        return self.member.place % 2 == 0


@dataclass(frozen=True)
class Edge:
    link: Link
    route: Route
    marks: str
    words: str


@dataclass(frozen=True)
class Diagram:
    frame: str
    groups: list[Group]
    nodes: list[Node]
    edges: list[Edge]
    components: list[str]  # in words


def _groups(shape: Shape, layout: Layout) -> dict[Component, Group]:
    """A component's colour comes from its first place, so changes to others leave it alone."""
    groups: dict[Component, Group] = {}
    for component in (each for each in shape.components if len(each) > 1):
        members = [each for each in shape.web.members if each.name in component]
        first = min(each.place for each in members)
        joins = [
            str(layout.routes[link.number].curve)
            for link in shape.web.links
            if link.is_a("fast", "connection") and shape.component(link.ends[0]) == component
        ]
        spots = [layout.points[each.name] for each in members]
        groups[component] = Group(ascii_uppercase[len(groups)], first % HUES, spots, joins)
    return groups


def _in_lines(name: str) -> list[str]:
    """Cut at a fixed width if words will not wrap in the room that there is."""
    lines = textwrap.wrap(name, NAME_WIDTH)
    cut = [name[start : start + NAME_WIDTH] for start in range(0, len(name), NAME_WIDTH)]
    return lines if len(lines) <= NAME_LINES else cut


def _node(shape: Shape, member: Member, at: Point, group: Group | None, marks: str) -> Node:
    names = shortened((each.name for each in shape.web.members), NAME_WIDTH * NAME_LINES)
    lines = _in_lines(names[member.name])
    usable = {sort: shape.available(member.name, sort) for sort in SORTS}
    rows = [(member.tokens, False)] if any(member.tokens.values()) else []
    rows += [(usable, True)] if usable != member.tokens else []
    heights = count(4 - LINE_HEIGHT * (len(lines) + len(rows) - 1) // 2, LINE_HEIGHT)
    named = [(line, next(heights)) for line in lines]
    return Node(member, at, group, named, [(*row, next(heights) + 2) for row in rows], marks)


def _component_in_words(shape: Shape, component: Component, group: Group | None) -> str:
    members = [each for each in shape.web.members if each.name in component]
    held = [
        f"{m.name} (holding {amounts(m.tokens)})" if any(m.tokens.values()) else m.name
        for m in members
    ]
    usable = amounts({sort: shape.available(members[0].name, sort) for sort in members[0].tokens})
    return (
        f"{f'Component {group.letter}' if group else 'Alone'}: "
        f"{listed(held)}, with {usable} to use."
    )


def draw(
    web: Web,
    *,
    chosen: Collection[End] = (),
    doomed: Collection[int] = (),
    draft: Link | None = None,
    mine: Collection[str] = (),
) -> Diagram:
    """`draft` is a link that is not there yet, and `doomed` those that a success would cut."""
    shape, layout = Shape(web), Layout(web)
    if draft:
        layout.add(draft)
    groups = _groups(shape, layout)

    def marks(**flags: bool) -> str:
        return " ".join(name for name, is_set in flags.items() if is_set)

    nodes = [
        _node(
            shape,
            member,
            layout.points[member.name],
            groups.get(shape.component(member.name)),
            marks(chosen=member.name in chosen, mine=member.name in mine),
        )
        for member in web.members
    ]
    edges, drawn = [], [*web.links, *([draft] if draft else [])]
    held = {end for link in drawn for end in link.ends}
    for link in drawn:
        dormant, cut = link.number in shape.dormant, link.number in doomed
        words = f"The new {link.course}" if link is draft else sentence(link.words)
        words += (", is dormant" if dormant else "") + (", would be cut" if cut else "")
        flags = marks(
            dormant=dormant,
            doomed=cut,
            draft=link is draft,
            chosen=link.as_end in chosen,
            knot=link.as_end in held,
            numbered=len(web.links) <= MOST_NUMBERED,
        )
        edges.append(Edge(link, layout.routes[link.number], flags, f"{words}."))
    components = [_component_in_words(shape, each, groups.get(each)) for each in shape.components]
    return Diagram(layout.frame, list(groups.values()), nodes, edges, components)
