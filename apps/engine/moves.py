"""Moves, and how a name with plain arguments becomes one."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_snake
from pydantic_core import ErrorDetails

from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.ranks import Rank, why_outranked

LARGEST_NUMBER = 1_000_000

LIMITS = {
    "less_than_equal": "the most allowed is {le:,}",
    "greater_than_equal": "the least allowed is {ge:,}",
    "string_too_long": "the most allowed is {max_length:,} characters",
    "too_long": "the most allowed is {max_length:,}",
}

Number = Annotated[int, Field(strict=True, ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Amount = Annotated[int, Field(strict=True, ge=0, le=LARGEST_NUMBER)]
Count = Annotated[int, Field(strict=True, ge=1, le=LARGEST_NUMBER)]


class Arguments(BaseModel):
    """Values that come from people: a move, or a game's house rules."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Move(Arguments):
    """Something that a person can do. Its fields are its arguments, and never say who is acting."""

    needs: ClassVar[Rank] = "seat"

    @classmethod
    def move_name(cls) -> str:
        return to_snake(cls.__name__)

    @abstractmethod
    def play(self, state: Any, context: Context, /) -> Iterable[Event]:
        """Change `state` in place and say what happened, or raise `Refusal`."""

    def check_rank(self, state: Any, context: Context) -> None:
        if refusal := why_outranked(self.needs, state, context):
            raise refusal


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
    what = _place(error).replace("_", " ").replace(".", ", ").capitalize()
    if error["type"] in ("missing", "string_too_short"):
        return f"{what} is needed."
    return f"{what}: {fault(error)}."


def fault(error: ErrorDetails) -> str:
    """A validation error in words that a player can read."""
    if words := LIMITS.get(error["type"]):
        return words.format(**error["ctx"])
    message = error["msg"].removeprefix("Value error, ")
    return message[0].lower() + message[1:]
