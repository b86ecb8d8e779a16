"""This app's moves, for the registry."""

from apps.seating import (
    applications,
    claiming,
    deleted_accounts,
    gms,
    handing_over,
    joining,
    leaving,
    recap,
)
from apps.turns.table_move import TableMove

MOVES: list[type[TableMove]] = [
    joining.TakeSeat,
    *(
        applications.WithdrawRequest,
        applications.SayToApplicant,
        applications.Admit,
        applications.Decline,
    ),
    *(leaving.Leave, leaving.RemoveSeat, leaving.LiftBar),
    deleted_accounts.LeaveForGood,
    *(gms.AppointGm, gms.MakeHost, gms.Reassign),
    handing_over.SettleSeat,
    *(claiming.ReserveSeat, claiming.ClaimSeat, claiming.FreeSeat),
    recap.WriteRecap,
]
