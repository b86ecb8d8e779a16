"""Every move that can be made in a game, by its name."""

from collections.abc import Mapping

from django.conf import settings
from django.utils.module_loading import import_string

from apps.engine.moves import Move, by_name
from apps.engine.playing import moves_of
from apps.engine.protocol import AnyRuleset
from apps.turns.table_move import TableMove


def table_moves() -> list[type[TableMove]]:
    """Each feature app lists its own in `moves.MOVES`."""
    return [move for app in settings.FEATURES for move in import_string(f"{app}.moves.MOVES")]


def every_move(rules: AnyRuleset) -> Mapping[str, type[Move]]:
    """Where a ruleset's move and the table's have one name, it means the ruleset's."""
    return {**by_name(table_moves()), **moves_of(rules)}
