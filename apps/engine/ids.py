"""Things have ids, and names are labels.

People and scenario files give a thing by its name. Forms and the journal give it pinned, as
"Rock (#7f3a)", so that it still means that thing after a rename, and never its namesake.
"""

import re
import zlib
from collections.abc import Collection, Iterable
from typing import NamedTuple, Protocol, TypeVar

from apps.engine.text import fold

PINNED = re.compile(r"(.*) \(#(\w+)\)")


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Thing(NamedTuple):
    """Something that is named by way of another, as a Route is by its partner."""

    id: str
    name: str


NamedT = TypeVar("NamedT", bound=Named)


def pin(thing: Named) -> str:
    return f"{thing.name} (#{thing.id})"


def label(given: str) -> str:
    """The name in a reference, which may or may not be pinned."""
    return found[1] if (found := PINNED.fullmatch(given)) else given


def find(things: Iterable[NamedT], given: str) -> NamedT | None:
    things, pinned = list(things), PINNED.fullmatch(given)
    by_id = (each for each in things if pinned and each.id == pinned[2])
    by_name = (each for each in things if fold(each.name) == fold(given))
    return next(by_id, None) or next(by_name, None)


def id_from(origin: object, *, unlike: Collection[str] = ()) -> str:
    """An id that depends only on where a thing came from, so that a replay gives it again."""
    made = f"{zlib.crc32(ascii(origin).encode()):x}"
    return id_from(made, unlike=unlike) if made in unlike else made
