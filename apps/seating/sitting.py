"""Taking a seat and giving one up: the steps that this app's moves share."""

from collections.abc import Iterator

from apps.accounts.models import User
from apps.engine.audiences import GMS, SeatId
from apps.engine.events import Event, Notify, Refusal
from apps.engine.wording import named
from apps.games.models import Seat
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


def revoke_claim(seat: Seat) -> None:
    if seat.claim:
        seat.claim.delete()
    seat.claim = None
    seat.save()


def sit_down(opened: OpenGame, user: User) -> Iterator[Event]:
    theirs = (seat for seat in reversed(opened.seats) if seat.user_id == user.pk)
    seat = next(theirs, None) or opened.add_seat(user=user)
    under_way = opened.rules.stage(opened.state).started and not opened.game.moving_in
    seat.present, seat.needs_gm = True, under_way and seat.key not in opened.directory.characters
    revoke_claim(seat)
    opened.game.seat_requests.filter(user=user).delete()
    text = f"{named(seat.key)} takes a seat."
    yield Event(kind="join", text=text, effects=(Notify(GMS, text, "seats"),))
    yield from opened.reseat()


def stand_up(opened: OpenGame, seat: Seat) -> list[Event]:
    if seat.is_host:
        raise Refusal("A game needs its host. Make someone else the host first.")
    seat.present, seat.minded, seat.role = False, False, Seat.Role.PLAYER
    events = opened.reseat()
    seat.needs_gm = seat.key in opened.directory.characters
    revoke_claim(seat)
    return events


class OnSeat(TableMove):
    seat: SeatId

    def target(self, opened: OpenGame, *, present: bool = True) -> Seat:
        seat = opened.seat(self.seat)
        if seat is None or seat.present != present:
            raise Refusal("That person has left the game." if present else "They are not barred.")
        return seat
