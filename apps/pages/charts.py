"""Line charts: the geometry here, the drawing in `pages/chart.html`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 420, 232
LEFT, RIGHT, TOP, BOTTOM = 46, 408, 10, 194
STYLES = 8


@dataclass(frozen=True)
class Line:
    name: str
    style: int  # picks both a colour and a dash, so that colour is not the only signal
    points: str
    end: tuple[int, int]
    last: int


@dataclass(frozen=True)
class Chart:
    title: str
    step_name: str
    lines: list[Line]
    levels: list[tuple[int, int]]  # height and value
    ticks: list[tuple[int, str]]
    rows: list[tuple[str, list[int | None]]]  # the same figures as a table
    goal: tuple[int, int] | None  # height and value
    left: int = LEFT
    right: int = RIGHT
    view_box: str = f"0 0 {WIDTH} {HEIGHT}"


def _round_levels(values: list[int], *, from_zero: bool) -> range:
    low = min(0, *values) if from_zero else min(values)
    high = max(low + 4, *values)
    power = 10 ** math.floor(math.log10((high - low) / 4))
    step = next(power * each for each in (1, 2, 5, 10) if power * each * 4 >= high - low)
    return range(low // step * step, high + step, step)


def line_chart(
    *,
    title: str,
    step_name: str,
    steps: Sequence[str],
    series: Mapping[str, Sequence[int | None]],
    goal: int | None = None,
) -> Chart | None:
    """Each series has one value for each step, or None before it began."""
    values = [value for line in series.values() for value in line if value is not None]
    if len(steps) < 2 or not values:
        return None
    levels = _round_levels(values if goal is None else [*values, goal], from_zero=goal is None)

    def x(index: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * index / (len(steps) - 1))

    def y(value: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - levels[0]) / (levels[-1] - levels[0]))

    lines = []
    for style, (name, line) in enumerate(series.items()):
        known = [(index, value) for index, value in enumerate(line) if value is not None]
        if known:
            points = " ".join(f"{x(index)},{y(value)}" for index, value in known)
            index, last = known[-1]
            lines.append(Line(name, style % STYLES, points, (x(index), y(last)), last))
    every = math.ceil(len(steps) / 8)
    return Chart(
        title=title,
        step_name=step_name,
        lines=lines,
        goal=None if goal is None else (y(goal), goal),
        levels=[(y(level), level) for level in levels],
        ticks=[(x(index), step) for index, step in enumerate(steps) if index % every == 0],
        rows=[
            (step, [series[line.name][index] for line in lines]) for index, step in enumerate(steps)
        ],
    )
