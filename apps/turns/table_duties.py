"""What the table asks of a seat, whatever is being played on it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from apps.engine.protocol import Duty
from apps.engine.text import counted
from apps.engine.wording import named

if TYPE_CHECKING:
    from apps.turns.table import Table


def table_duties(table: "Table") -> Iterator[Duty]:
    assert table.seat
    game, owes = table.game, partial(Duty, table.seat.key, optional=True)
    if not table.seat.is_gm:
        if game.moving_in:
            yield owes(
                "Check your sheet, before the GM starts the clock.", "sheets", "See the sheets"
            )
        return
    if game.open_reports:
        yield owes(
            f"Look at {counted(game.open_reports, 'reported post')}.", "reports", "See the reports"
        )
    if game.finished_at:
        return
    if game.moving_in:
        yield owes("Enter the position, then start the clock.", "sheets", "Open the sheets")
    if table.applications:
        yield owes(
            f"Answer {counted(table.applications, 'application')}.",
            "seats",
            "See who applied",
        )
    for seat in table.seats:
        name = named(seat.key)
        if seat.needs_gm and seat.present:
            yield owes(f"{name} has joined late.", "welcome_latecomer", "Welcome them", (seat.key,))
        elif seat.needs_gm:
            yield owes(f"{name} has left a character.", "settle_seat", "Decide", (seat.key,))
    minded = {seat.key for seat in table.chairs if seat.minded}
    for duty in (each for each in table.duties if each.seat in minded):
        yield owes(f"For {named(duty.seat)}: {duty.text}", "story", "Play as them")
