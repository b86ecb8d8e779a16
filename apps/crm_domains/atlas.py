"""The map of Domains, Routes and tribute. Domains stand in a ring, so no line crosses a name."""

import math
from dataclasses import dataclass

from apps.crm_domains.rules.view import DomainView, View
from apps.engine.text import shortened

SIZE, RADIUS = 420, 135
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
    length, bend = math.hypot(dx, dy), 0 if kind == "route" else 34
    ux, uy = dx / length, dy / length
    a = (start.x + ux * start.radius, start.y + uy * start.radius)
    b = (end.x - ux * (end.radius + 3), end.y - uy * (end.radius + 3))
    control = ((a[0] + b[0]) / 2 - uy * bend, (a[1] + b[1]) / 2 + ux * bend)
    path = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*a, *control, *b)
    return Road(kind, path, [(*_along(a, control, b, t), n) for t, n in figures.items()], words)


def atlas(view: View) -> tuple[list[Place], list[Road]]:
    living, places, roads = [d for d in view.domains.values() if not d.destroyed], {}, []
    labels = shortened((domain.name for domain in living), LONGEST_LABEL)
    for index, domain in enumerate(living):
        angle, radius = 2 * math.pi * index / len(living), 9 + 2 * domain.traits["magnitude"]
        radius = min(radius, 360 // len(living))
        x, y = (
            round(SIZE / 2 + RADIUS * math.sin(angle)),
            round(SIZE / 2 - 25 - RADIUS * math.cos(angle)),
        )
        label_y = y + (radius + 15 if math.cos(angle) < 0.01 else -radius - 6)
        # Outward, clear of the roads, as far as the name's length leaves room.
        room = max(SIZE / 2 - RADIUS - LETTER * len(labels[domain.name]) / 2, 0)
        label_x = round(x + min(room, 2 * radius) * math.sin(angle))
        places[domain.name] = Place(domain, labels[domain.name], x, y, radius, label_x, label_y)
    for name, here in places.items():
        domain = here.domain
        for partner, ours in domain.routes.items():
            if name < partner:
                theirs = view.domains[partner].routes[name]
                words = f"A Route brings {name} {ours} and {partner} {theirs}."
                roads.append(_road("route", here, places[partner], {0.3: ours, 0.7: theirs}, words))
        for payee in sorted({*domain.tribute_owed, *domain.tribute_paid} & set(places)):
            paid, owed = domain.tribute_paid.get(payee, 0), domain.tribute_owed.get(payee, 0)
            words = f"{name} last paid {payee} {paid} in tribute, and owes {owed} a season."
            roads.append(
                _road("paid" if paid else "owed", here, places[payee], {0.5: paid or owed}, words)
            )
    return list(places.values()), roads
