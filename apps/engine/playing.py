"""Making a move in a game's own state, with no database."""

from collections.abc import Mapping
from typing import Any

from apps.engine.amending import AMENDING_MOVES
from apps.engine.context import Context
from apps.engine.moves import Move, by_name
from apps.engine.protocol import AnyRuleset, Outcome


def moves_of(rules: AnyRuleset) -> Mapping[str, type[Move]]:
    """A ruleset's own moves, and those that every ruleset has."""
    return {**by_name(AMENDING_MOVES), **rules.moves}


def make(state: Any, move: Move, context: Context) -> Outcome[Any]:
    """Check who is making one of `moves_of`, and play it. `state` is left as it was."""
    move.check_rank(state, context)
    rules: AnyRuleset = context.rules
    return rules.apply(state, move, context)
