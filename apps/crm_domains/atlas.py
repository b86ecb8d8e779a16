"""Domains, Routes and tribute, drawn on the storyteller's map or, without one, in a ring."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from apps.crm_domains.rules.view import DomainView, View
from apps.engine.text import shortened

SIZE, RADIUS, RING_HEIGHT = 420, 135, 380
TALLEST_MAP, MARGIN = 630, 18
IN_A_ROW, ROW_HEIGHT = 3, 52  # of those that wait below the map for a place
LETTER, LONGEST_LABEL = 8, 18
Point = tuple[float, float]


@dataclass(frozen=True)
class Place:
    domain: DomainView
    label: str
    x: int
    y: int
    radius: int
    label_x: int
    label_y: int


@dataclass(frozen=True)
class Road:
    kind: str  # a route, tribute owed, or tribute paid
    path: str
    marks: list[tuple[int, int, int]]  # a figure, and where it stands
    words: str


def _along(a: Point, control: Point, b: Point, t: float) -> tuple[int, int]:
    x, y = ((1 - t) ** 2 * a[i] + 2 * t * (1 - t) * control[i] + t**2 * b[i] for i in (0, 1))
    return round(x), round(y)


def _road(kind: str, start: Place, end: Place, figures: dict[float, int], words: str) -> Road:
    dx, dy = end.x - start.x, end.y - start.y
    length, bend = math.hypot(dx, dy) or 1, 0 if kind == "route" else 34
    ux, uy = dx / length, dy / length
    a = (start.x + ux * start.radius, start.y + uy * start.radius)
    b = (end.x - ux * (end.radius + 3), end.y - uy * (end.radius + 3))
    control = ((a[0] + b[0]) / 2 - uy * bend, (a[1] + b[1]) / 2 + ux * bend)
    path = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*a, *control, *b)
    return Road(kind, path, [(*_along(a, control, b, t), n) for t, n in figures.items()], words)


@dataclass(frozen=True)
class Atlas:
    places: list[Place]
    roads: list[Road]
    height: int
    ground: tuple[int, int, int] | None  # the picture's left edge, width and height


def _magnitude(domain: DomainView) -> int:
    return domain.traits.get("magnitude", 1)


def _in_a_ring(domains: list[DomainView], labels: dict[str, str]) -> Iterator[Place]:
    """So that no line crosses a name."""
    for index, domain in enumerate(domains):
        angle, label = 2 * math.pi * index / len(domains), labels[domain.name]
        radius = min(9 + 2 * _magnitude(domain), 360 // len(domains))
        x = round(SIZE / 2 + RADIUS * math.sin(angle))
        y = round(SIZE / 2 - 25 - RADIUS * math.cos(angle))
        label_y = y + (radius + 15 if math.cos(angle) < 0.01 else -radius - 6)
        # Outward, clear of the roads, as far as the name's length leaves room.
        room = max(SIZE / 2 - RADIUS - LETTER * len(label) / 2, 0)
        label_x = round(x + min(room, 2 * radius) * math.sin(angle))
        yield Place(domain, label, x, y, radius, label_x, label_y)


def _on_the_map(
    domains: list[DomainView], labels: dict[str, str], ground: tuple[int, int, int]
) -> Iterator[Place]:
    (left, width, height), waiting = ground, count()
    for domain in domains:
        if spot := domain.place:
            x, y = left + width * spot.across // 100, height * spot.down // 100
        else:
            row, column = divmod(next(waiting), IN_A_ROW)
            x, y = SIZE * (2 * column + 1) // (2 * IN_A_ROW), height + MARGIN + row * ROW_HEIGHT
        label, radius = labels[domain.name], 5 + _magnitude(domain)
        half = LETTER * len(label) // 2
        label_y = y - radius - 4 if spot and y > height - 2 * MARGIN else y + radius + 12
        yield Place(domain, label, x, y, radius, min(max(x, half), SIZE - half), label_y)


def _roads(places: dict[str, Place]) -> Iterator[Road]:
    for name, here in places.items():
        domain = here.domain
        for partner, ours in domain.routes.items():
            if name < partner:
                theirs = places[partner].domain.routes[name]
                words = f"A Route brings {name} {ours} and {partner} {theirs}."
                yield _road("route", here, places[partner], {0.3: ours, 0.7: theirs}, words)
        for payee in sorted({*domain.tribute_owed, *domain.tribute_paid} & set(places)):
            paid, owed = domain.tribute_paid.get(payee, 0), domain.tribute_owed.get(payee, 0)
            words = f"{name} last paid {payee} {paid} in tribute, and owes {owed} a season."
            yield _road("paid" if paid else "owed", here, places[payee], {0.5: paid or owed}, words)


def atlas(view: View) -> Atlas:
    living = [each for each in view.domains.values() if not each.destroyed]
    labels, ground = shortened((each.name for each in living), LONGEST_LABEL), None
    if view.map:
        scale = min(SIZE / view.map.width, TALLEST_MAP / view.map.height)
        width, height = math.ceil(view.map.width * scale), math.ceil(view.map.height * scale)
        ground = (SIZE - width) // 2, width, height
        places = list(_on_the_map(living, labels, ground))
        height = max([height, *(each.label_y + 6 for each in places)])
    else:
        places, height = list(_in_a_ring(living, labels)), RING_HEIGHT
    return Atlas(places, list(_roads({e.domain.name: e for e in places})), height, ground)
