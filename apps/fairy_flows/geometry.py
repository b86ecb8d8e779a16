"""Where things go on a diagram.

Members stand in two columns, in places that they keep, with their names outside and all lines
between them. A link is routed from older links alone, so a new one never moves anything.
"""

import math
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

from apps.fairy_flows.rules.web import End, Link, Web

WIDTH, ROW, MARGIN = 360, 92, 30
COLUMNS = (84, 276)
LANE = 56
BADGE_ROOM, ARROW_LEAD, LINE_ROOM = 27, 21, 13
STEPS = 24
# Where a rating may sit along its line, the best first.
STATIONS = sorted((step / 40 for step in range(7, 32)), key=lambda t: abs(t - 0.47))


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.x:.0f} {self.y:.0f}"


def position(place: int) -> Point:
    return Point(COLUMNS[place % 2], MARGIN + ROW * (place // 2))


@dataclass(frozen=True)
class Curve:
    start: Point
    control: Point
    end: Point

    def at(self, t: float) -> Point:
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
        start, control, end = self.start, self.control, self.end
        return Point(
            a * start.x + b * control.x + c * end.x, a * start.y + b * control.y + c * end.y
        )

    def heading(self, t: float) -> float:
        here, on = self.at(t), self.at(t + 0.01)
        return math.degrees(math.atan2(on.y - here.y, on.x - here.x))

    def ahead(self, t: float, distance: float) -> float:
        return min(t + 0.01 * distance / max(math.dist(self.at(t), self.at(t + 0.01)), 0.1), 0.92)

    def __str__(self) -> str:
        return f"M{self.start}Q{self.control} {self.end}"


@dataclass(frozen=True)
class Route:
    curve: Curve
    badge: Point
    arrow: Point
    heading: int


def _curve(start: Point, end: Point, link: Link) -> Curve:
    # One that hangs on a link always bends, or it might lie along that link.
    hangs = any(each.startswith("#") for each in link.ends)
    lane = link.lane + 3 * hangs
    middle = Point((start.x + end.x) / 2, (start.y + end.y) / 2)
    if start.x == end.x and not hangs:
        # It bows inward, the more for each member that it has to pass.
        passes = abs(start.y - end.y) / ROW - 1
        bow = min(62 * math.sqrt(passes), 150) + LANE * lane
        return Curve(
            start, Point(middle.x + math.copysign(bow, WIDTH / 2 - start.x), middle.y), end
        )
    first, second = sorted((start, end))
    length = max(math.dist(start, end), 1)
    bend = LANE * ((lane + 1) // 2) * (1 if lane % 2 else -1) / length
    control = Point(middle.x - (second.y - first.y) * bend, middle.y + (second.x - first.x) * bend)
    return Curve(start, control, end)


def _crowding(points: list[Point], others: list[Point], room: float) -> float:
    nearest = (min(map(math.dist, repeat(point), others), default=room) for point in points)
    return sum(max(room - distance, 0) for distance in nearest)


class Layout:
    def __init__(self, web: Web) -> None:
        self.points: dict[End, Point] = {each.name: position(each.place) for each in web.members}
        self.routes: dict[int, Route] = {}
        self._marks: list[Point] = []
        self._lines: list[Point] = []
        for link in web.links:
            self.add(link)

    def add(self, link: Link) -> None:
        start, end = (self.points[each] for each in link.ends)
        curve = _curve(start, end, link)

        def marks(t: float) -> list[Point]:
            return [
                curve.at(t),
                *([curve.at(curve.ahead(t, ARROW_LEAD))] if link.kind == "diode" else []),
            ]

        def crowding(t: float) -> float:
            here = marks(t)
            overlap = _crowding(here, [start, end, *self._marks], BADGE_ROOM)
            return 10 * overlap + _crowding(here[:1], self._lines, LINE_ROOM)

        t = min(STATIONS, key=crowding)
        lead = curve.ahead(t, ARROW_LEAD)
        self.routes[link.number] = Route(
            curve, curve.at(t), curve.at(lead), round(curve.heading(lead))
        )
        self.points[link.as_end] = curve.at(t)
        self._marks += marks(t)
        self._lines += [curve.at(step / STEPS) for step in range(STEPS)]

    @property
    def frame(self) -> str:
        """The SVG's viewBox."""
        heights = [point.y for point in self.points.values()] or [MARGIN]
        top = min(min(heights) - 14, 0)
        return f"0 {top:.0f} {WIDTH} {max(heights) + MARGIN + 6 - top:.0f}"
