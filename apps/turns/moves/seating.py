"""Joining, applying, leaving, and who is a GM."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from django.urls import reverse
from pydantic import Field

from apps.accounts.models import User
from apps.engine.audiences import GMS, SeatId, only
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Prose, Reason
from apps.engine.wording import named
from apps.games.access import free_seats
from apps.games.models import Game, Seat
from apps.notices.sending import Word, notify
from apps.turns.book import Book
from apps.turns.moves.base import TableMove, who

LONGEST_APPLICATION = 5000


def why_not_join(game: Game, seats: list[Seat], user_id: int | None, *, invited: bool) -> str:
    own = [seat for seat in seats if user_id and seat.user_id == user_id]
    if not game.is_live:
        return "Nobody can join a practice table or an example."
    if game.finished_at:
        return "This game is finished."
    if any(seat.present for seat in own):
        return "You already have a seat in this game."
    if any(seat.barred for seat in own):
        return "A GM removed you from this game. They can let you back in."
    if not invited and (game.admission == Game.Admission.INVITATION or not game.is_public):
        return "This game is by invitation. Ask its GM for a current link."
    if not free_seats(game, seats):
        return "This game is full: its last seat has been taken."
    return ""


def revoke_claim(seat: Seat) -> None:
    if seat.claim:
        seat.claim.delete()
    seat.claim = None
    seat.save()


def sit_down(book: Book, user: User) -> Iterator[Event]:
    theirs = (seat for seat in reversed(book.seats) if seat.user_id == user.pk)
    seat = next(theirs, None) or book.add_seat(user=user)
    under_way = book.rules.stage(book.state).started and not book.game.moving_in
    seat.present, seat.needs_gm = True, under_way and seat.key not in book.company.characters
    revoke_claim(seat)
    book.game.seat_requests.filter(user=user).delete()
    text = f"{named(seat.key)} takes a seat."
    yield Event(kind="join", text=text, effects=(Notify(GMS, text, "seats"),))
    yield from book.catch_up()


def stand_up(book: Book, seat: Seat) -> list[Event]:
    if seat.is_host:
        raise Refusal("A game needs its host. Hand the chair to someone else first.")
    seat.present, seat.minded, seat.role = False, False, Seat.Role.PLAYER
    events = book.catch_up()
    seat.needs_gm = seat.key in book.company.characters
    revoke_claim(seat)
    return events


class Join(TableMove):
    """Take a seat or, where the game is by application, ask for one."""

    needs = "nobody"
    user: int = Field(exclude=True)  # the journal holds seats, never users
    invitation: str = Field(default="", exclude=True)
    message: Annotated[Prose, Field(max_length=LONGEST_APPLICATION, exclude=True)] = ""

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        game, user = book.game, User.objects.get(pk=self.user)
        invited = game.invitation is not None and game.invitation.token == self.invitation
        if why := why_not_join(game, book.seats, user.pk, invited=invited):
            raise Refusal(why)
        if game.admission != Game.Admission.APPLICATION:
            return sit_down(book, user)
        request, is_new = game.seat_requests.update_or_create(
            user=user, defaults={"message": self.message, "made_at": book.now}
        )
        if is_new:
            book.newsroom.tell(
                Notify(GMS, f"{user.username} asks for a seat.", "application", (request.pk,))
            )
        return ()


class Leave(TableMove):
    needs = "seat"
    outlasts_the_game = True

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        assert seat is not None
        text = f"{who(seat)} leaves the game."
        return [self.event(text, Notify(GMS, text, "seats")), *stand_up(book, seat)]


class OnSeat(TableMove):
    seat: SeatId

    def target(self, book: Book, *, present: bool = True) -> Seat:
        seat = book.seat(self.seat)
        if seat is None or seat.present != present:
            raise Refusal("That person has left the game." if present else "They are not barred.")
        return seat


class RemoveSeat(OnSeat):
    reason: Reason

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        target = self.target(book)
        if target.is_gm and not (seat and seat.is_host):
            raise Refusal("Only the host can remove a GM.")
        target.barred = target.user is not None
        events = stand_up(book, target)
        if target.user:
            text = f"A GM removed you from this game. Reason: {self.reason}"
            notify(book.game, [Word(target.user, text, reverse("browse"))], now=book.now)
        text = f"{who(seat)} removes {named(target.key)} from the game. Reason: {self.reason}"
        return [self.event(text), *events]


class LiftBar(OnSeat):
    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        target = self.target(book, present=False)
        target.barred = False
        target.save()
        return ()


class AppointGm(OnSeat):
    needs = "host"
    gm: bool = True

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        target = self.target(book)
        if self.gm and book.game.is_live and target.user is None:
            raise Refusal("Nobody is in that seat.")
        if target.is_host or target.is_gm == self.gm:
            raise Refusal(f"{named(target.key)} is {'already' if target.is_gm else 'not'} a GM.")
        target.role = Seat.Role.CO_GM if self.gm else Seat.Role.PLAYER
        target.save()
        text = f"{named(target.key)} is {'now' if self.gm else 'no longer'} a co-GM."
        return [self.event(text, Notify(only(target.key), text)), *book.catch_up()]
