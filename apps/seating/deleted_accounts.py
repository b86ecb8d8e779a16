"""What becomes of a seat when its user's account is deleted."""

from collections.abc import Iterator

from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.seating.gms import MakeHost
from apps.seating.leaving import Leave
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


class LeaveForGood(TableMove):
    """Take the user off a seat. The seat stays, without a name, with all that it wrote and did."""

    needs = "seat"
    is_a_seats_own = False
    outlasts_the_game = True

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        seat = opened.acting_seat(context)
        if seat.user is None or seat.user.is_active:
            raise Refusal("That happens only when an account is deleted.")
        seat.user, seat.label = None, ""
        seat.save()
        heir = next((each for each in opened.directory.present if each.is_gm and each.user), None)
        if seat.is_host and heir:
            yield from MakeHost(seat=heir.key).play(opened, context)
        if not seat.is_host:
            yield from Leave().play(opened, context)
        elif not opened.game.finished_at:
            opened.game.clock.paused_at = opened.game.clock.paused_at or opened.now
            yield self.announcement(
                "The host has left the site, so the clock is paused. Ask the site's staff to "
                "give the game a new host."
            )
