"""This app's moves, for the registry."""

from apps.running import clock, desk, finishing, house_rules, reopening, rewinding
from apps.turns.table_move import TableMove

MOVES: list[type[TableMove]] = [
    *(clock.Pause, clock.CallOffPause, clock.Resume, clock.Extend),
    *(finishing.Finish, finishing.Revive),
    house_rules.ChangeZone,
    desk.SendDesk,
    rewinding.Rewind,
    reopening.ReopenTurn,
]
