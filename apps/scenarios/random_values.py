"""Random arguments for any move, from its types, and random changes to any sheet."""

from collections.abc import Mapping, Sequence
from datetime import time
from itertools import chain, count
from random import Random
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from apps.engine.audiences import SeatId
from apps.engine.sheets import Blank
from apps.engine.text import LONGEST_REASON

NAMES = ["Alder", "Briar", "Cairn", "Dunmere", "Ember", "Fen", "Gorse", "alder", "Hollow Oak"]
LIMITS = ("ge", "le", "max_length")
OTHERS: dict[Any, list[Any]] = {
    bool: [True, False],
    time: ["06:30", "20:00"],
    ZoneInfo: ["UTC", "Europe/London", "Asia/Tokyo"],
}
Hints = Mapping[str, Sequence[Any]]


class RandomValues:
    def __init__(self, pick: Random) -> None:
        self.pick, self.seats, self._words = pick, list[SeatId](), count(1)

    def prose(self) -> str:
        word = f"zq{next(self._words)}qz"
        extras = ["", "", " [roll]d6[/roll]", " [private]Hush. [roll]2d6 sly[/roll][/private]"]
        polls = [f"\n[poll=Well?{terms}]\nYes\nNo\n[/poll]" for terms in ("", "; closes in 9h")]
        return word + self.pick.choice([*extras * 3, *polls])

    def arguments(self, kind: type[BaseModel], hints: Hints, *, of: str = "") -> dict[str, Any]:
        """Hints go by "move.argument", then by "argument". Under "move" are whole sets."""
        if hints.get(of):
            return dict(self.pick.choice(hints[of]))
        found = {}
        for name, field in kind.model_fields.items():
            hinted = hints.get(f"{of}.{name}", hints.get(name))
            if field.is_required() or self.pick.random() < (0.7 if hinted else 0.3):
                if hinted and self.pick.random() < 0.95:
                    found[name] = self.pick.choice(hinted)
                else:
                    found[name] = self._of(field.annotation, field.metadata)
        return found

    def _of(self, kind: Any, limits: Sequence[Any] = ()) -> Any:
        pick, origin, inner = self.pick, get_origin(kind), get_args(kind)
        if origin is Annotated:
            nested = (getattr(each, "metadata", [each]) for each in inner[1:])
            return self._of(inner[0], [*limits, *chain.from_iterable(nested)])
        if origin in (Union, UnionType):
            return self._of(pick.choice([each for each in inner if each is not NoneType]), limits)
        if origin is Literal:
            return pick.choice(inner)
        if origin is dict:
            return {self._of(inner[0]): self._of(inner[1]) for _ in range(pick.randint(0, 2))}
        if origin in (list, tuple):
            each = inner if origin is tuple and ... not in inner else inner[:1] * pick.randint(1, 2)
            return list(map(self._of, each))
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return self.arguments(kind, {})
        return self._plain(
            kind, {n: getattr(e, n) for e in limits for n in LIMITS if hasattr(e, n)}
        )

    def _plain(self, kind: Any, limits: dict[str, int]) -> Any:
        if kind is str:
            if limits.get("max_length", 0) > LONGEST_REASON * 2:
                return self.prose()
            return self.pick.choice(NAMES if limits else self.seats)
        if kind in (int, float):
            return self._whole(limits.get("ge", 0), limits.get("le", 9))
        return self.pick.choice(OTHERS.get(kind, [None]))

    def _whole(self, least: float, most: float) -> int:
        near = self.pick.choice([0, 1, 1, 2, 3, 5, 10, -1, -5, 40, int(most)])
        return int(min(max(near, least), most))

    def changed(self, blank: Blank, value: Any) -> Any:
        """Another value for a blank of a sheet."""
        pick, options = self.pick, list(blank.options)
        match blank.kind:
            case "whole":
                return pick.choice(
                    [(value or 0) + 1, self._whole(blank.least, min(blank.most, 999))]
                )
            case "line" | "prose":
                return pick.choice([*NAMES, "AAFFEEWW"])
            case "lines":
                return [*value[1:], pick.choice(NAMES)]
            case "tick":
                return not value
            case "time":
                return "06:30"
            case "choice":
                return pick.choice(options or [""])
            case "choices":
                return pick.sample(options, pick.randint(0, min(2, len(options))))
        if not value or pick.random() < 0.4:
            return [*value, {c.name: self.changed(c, c.value) for c in blank.columns}]
        place, column = pick.randrange(len(value)), pick.choice(blank.columns)
        row = value[place] | {column.name: self.changed(column, value[place][column.name])}
        return [*value[:place], *([row] if pick.random() < 0.8 else []), *value[place + 1 :]]
