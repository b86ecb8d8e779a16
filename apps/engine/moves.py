"""Moves, and how a name with plain arguments becomes one."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_snake
from pydantic_core import ErrorDetails

from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.ids import Named, find, pin
from apps.engine.ranks import Rank, why_outranked
from apps.engine.text import sentence

LARGEST_NUMBER = 1_000_000

LIMITS = {
    "less_than_equal": "the most allowed is {le:,}",
    "greater_than_equal": "the least allowed is {ge:,}",
    "string_too_long": "the most allowed is {max_length:,} characters",
    "too_short": "the fewest allowed is {min_length:,}",
    "too_long": "the most allowed is {max_length:,}",
}

Number = Annotated[int, Field(strict=True, ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Amount = Annotated[int, Field(strict=True, ge=0, le=LARGEST_NUMBER)]
Count = Annotated[int, Field(strict=True, ge=1, le=LARGEST_NUMBER)]
RowId = Annotated[int, Field(ge=0, lt=2**63)]


class Arguments(BaseModel):
    """Values that come from people: a move, or a game's house rules."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Move(Arguments):
    """Something that a person can do. Its fields are its arguments, and never say who is acting."""

    needs: ClassVar[Rank] = "seat"
    # It sets figures outright, so it is made again after a reopened turn only if it does the same.
    sets_outright: ClassVar[bool] = False

    @classmethod
    def move_name(cls) -> str:
        return to_snake(cls.__name__)

    @abstractmethod
    def play(self, state: Any, context: Context, /) -> Iterable[Event]:
        """Change `state` in place and say what happened, or raise `Refusal`."""

    def refers_to(self, state: Any, context: Context) -> Mapping[str, Iterable[Named]]:
        """For each argument that holds names, the things that they are looked up among.

        A field of the records in an argument is given with a dot, as in "works.partner".
        """
        return {}

    def pinned(self, state: Any, context: Context) -> Self:
        """The same move with ids for its names. This is what is played and put in the journal."""
        move = self
        for path, things in self.refers_to(state, context).items():
            move = _pinned(move, path, list(things))
        return move

    @property
    def slot(self) -> str:
        """If set, this move replaces its maker's last with the same slot, as a new order does."""
        return ""

    def is_old_news(self, context: Context) -> bool:
        """Whether, made again after a reopened turn, it would announce what is no longer true."""
        return False

    def check_rank(self, state: Any, context: Context) -> None:
        if refusal := why_outranked(self.needs, state, context):
            raise refusal


def _pinned(given: Any, path: str, things: list[Named]) -> Any:
    """A name, a list of names, a table by name, or a record that holds one of those at `path`."""
    if isinstance(given, list):
        return [_pinned(each, path, things) for each in given]
    if path:
        name, _, rest = path.partition(".")
        return given.model_copy(update={name: _pinned(getattr(given, name), rest, things)})
    if isinstance(given, dict):
        table: dict[str, Any] = {}
        for name, value in given.items():
            key = _pinned(name, "", things)
            table[key] = table.get(key, 0) + value if isinstance(value, int) else value
        return table
    return pin(thing) if given and (thing := find(things, given)) else given


class UnknownArgument(Exception):
    """A fault in a program or a scenario file, unlike a refusal, which is part of play."""


ArgumentsT = TypeVar("ArgumentsT", bound=Arguments)
MoveT = TypeVar("MoveT", bound=Move)


def by_name(moves: Iterable[type[MoveT]]) -> dict[str, type[MoveT]]:
    return {move.move_name(): move for move in moves}


def parse(model: type[ArgumentsT], values: Mapping[str, object]) -> ArgumentsT:
    try:
        return model.model_validate(values)
    except ValidationError as invalid:
        errors = invalid.errors()
    for error in errors:
        if error["type"] in ("extra_forbidden", "invalid_key"):
            known = ", ".join(model.model_fields) or "none"
            raise UnknownArgument(f"unknown argument '{_place(error)}' (known: {known})")
    raise Refusal(" ".join(map(_complaint, errors)))


def _place(error: ErrorDetails) -> str:
    return ".".join(str(part) for part in error["loc"] if part != "[key]")


def _complaint(error: ErrorDetails) -> str:
    parts = [str(part).replace("_", " ") for part in error["loc"] if part != "[key]"]
    for place, part in enumerate(error["loc"]):
        if isinstance(part, int) and place:  # "works, 0" is "Work 1"
            parts[place - 1 : place + 1] = [f"{parts[place - 1].removesuffix('s')} {part + 1}", ""]
    what = ", ".join(filter(None, parts)).capitalize()
    if error["type"] in ("missing", "string_too_short"):
        return f"{what} is needed."
    return f"{what}: {fault(error)}." if what else f"{sentence(fault(error))}."


def fault(error: ErrorDetails) -> str:
    """A validation error in words that a player can read."""
    if words := LIMITS.get(error["type"]):
        return words.format(**error["ctx"])
    message = error["msg"].removeprefix("Value error, ")
    return message[0].lower() + message[1:]
