"""Finding out that a move would be refused whatever is typed, by trying it with nothing typed."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from apps.engine.context import Context
from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.engine.playing import make


class _DependsOnInput(Exception):
    """The rules have asked for an argument that is not known yet."""


@cache
def _unfilled(kind: type[Move]) -> type[Move]:
    def missing(self: Move, name: str) -> Any:
        raise _DependsOnInput if name in kind.model_fields else AttributeError(name)

    def as_a_whole(self: Move, *arguments: Any, **options: Any) -> Any:
        raise _DependsOnInput

    parts = {"__getattr__": missing, "model_dump": as_a_whole, "__iter__": as_a_whole}
    return type(kind.__name__, (kind,), parts | {"__module__": kind.__module__})


def why_hopeless(
    kind: type[Move], known: Mapping[str, Any], state: Any, context: Context
) -> Refusal | None:
    """The refusal that the move meets before the rules look at any argument but the `known`."""
    move = _unfilled(kind).model_construct()
    vars(move).clear()
    vars(move).update(known)
    try:
        make(state, move, context)
    except Refusal as refusal:
        return refusal
    except _DependsOnInput:
        pass
    return None
