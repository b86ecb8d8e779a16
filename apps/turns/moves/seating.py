"""Joining, applying, leaving, and who is a GM."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from django.urls import reverse
from pydantic import Field

from apps.accounts.models import User
from apps.engine.audiences import GMS, SeatId, only
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Line, Prose, Reason
from apps.engine.wording import named
from apps.games.access import free_seats
from apps.games.models import Game, Seat, SeatRequest
from apps.notices.sending import Word, notify
from apps.turns.book import Book
from apps.turns.moves.base import TableMove, who

LONGEST_APPLICATION = 5000


def why_not_join(game: Game, seats: list[Seat], user_id: int | None, *, invited: bool) -> str:
    own = next((seat for seat in seats if user_id and seat.user_id == user_id), None)
    if not game.is_live:
        return "Nobody can join a practice table or an example."
    if game.finished_at:
        return "This game is finished."
    if own and own.present:
        return "You already have a seat in this game."
    if own and own.barred:
        return "A GM removed you from this game. They can let you back in."
    if not invited and (game.admission == Game.Admission.INVITATION or not game.is_public):
        return "This game is by invitation. Ask its GM for a current link."
    if not free_seats(game, seats):
        return "This game is full: its last seat has been taken."
    return ""


def _catch_up(book: Book) -> list[Event]:
    return book.take(book.rules.reseat(book.state, book.context(None)))


def _sit_down(book: Book, user: User) -> Iterator[Event]:
    seat = next((seat for seat in book.seats if seat.user_id == user.pk), None)
    if seat is None:
        seat = Seat(game=book.game, key=f"s{len(book.seats)}", user=user)
        book.seats.append(seat)
    seat.present = True
    seat.save()
    book.game.seat_requests.filter(user=user).delete()
    text = f"{named(seat.key)} takes a seat."
    yield Event(kind="join", text=text, effects=(Notify(GMS, text, "seats"),))
    yield from _catch_up(book)


def _stand_up(book: Book, seat: Seat) -> list[Event]:
    if seat.is_host:
        raise Refusal("A game needs its host. Hand the chair to someone else first.")
    seat.present, seat.role = False, Seat.Role.PLAYER
    seat.save()
    return _catch_up(book)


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
            return _sit_down(book, user)
        _, is_new = game.seat_requests.update_or_create(
            user=user, defaults={"message": self.message, "made_at": book.now}
        )
        if is_new:
            book.newsroom.tell(Notify(GMS, f"{user.username} asks for a seat.", "seats"))
        return ()


class WithdrawRequest(TableMove):
    needs = "nobody"
    user: int

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        book.game.seat_requests.filter(user=self.user).delete()
        return ()


class Answer(TableMove):
    application: int

    def answered(self, book: Book) -> SeatRequest:
        request = book.game.seat_requests.filter(pk=self.application).first()
        if request is None:
            raise Refusal("That application has been answered or withdrawn already.")
        return request


class Admit(Answer):
    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        game, user = book.game, self.answered(book).user
        if not free_seats(game, book.seats):
            raise Refusal("Every seat is taken. Add one in the game's settings first.")
        events = list(_sit_down(book, user))
        key = next(each.key for each in book.seats if each.user == user)
        book.newsroom.tell(Notify(only(key), "Your application is accepted. Your seat is ready."))
        return events


class Decline(Answer):
    reason: Line = ""

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        request = self.answered(book)
        text = f"Your application was declined. {self.reason}".strip()
        notify(book.game, [Word(request.user, text, reverse("browse"))], now=book.now)
        request.delete()
        return ()


class Leave(TableMove):
    needs = "seat"
    outlasts_the_game = True

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        assert seat is not None
        text = f"{who(seat)} leaves the game."
        return [self.event(text, Notify(GMS, text, "seats")), *_stand_up(book, seat)]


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
        target.barred = True
        events = _stand_up(book, target)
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
        if target.is_host or target.is_gm == self.gm:
            raise Refusal(f"{named(target.key)} is {'already' if target.is_gm else 'not'} a GM.")
        target.role = Seat.Role.CO_GM if self.gm else Seat.Role.PLAYER
        target.save()
        text = f"{named(target.key)} is {'now' if self.gm else 'no longer'} a co-GM."
        return [self.event(text, Notify(only(target.key), text)), *_catch_up(book)]


class PassChair(OnSeat):
    """The old host stays on as a co-GM, and is then free to leave."""

    needs = "host"
    outlasts_the_game = True

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        heir = self.target(book)
        if heir.is_host:
            raise Refusal("You are the host already.")
        for each in book.seats:
            if each.is_host or each == heir:
                each.role = Seat.Role.HOST if each == heir else Seat.Role.CO_GM
                each.save()
        return [self.announcement(f"{named(heir.key)} is now the host."), *_catch_up(book)]


class Vanish(TableMove):
    """A person's account is being deleted. Their seat stays, with all that it wrote and did."""

    needs = "seat"
    outlasts_the_game = True

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        assert seat is not None
        seat.user = None
        seat.save()
        heir = next((each for each in book.company.present if each.is_gm and each.user), None)
        if seat.is_host and heir:
            yield from PassChair(seat=heir.key).perform(book, seat)
        if not seat.is_host:
            yield from Leave().perform(book, seat)
        elif not book.game.finished_at:
            book.game.paused_at = book.game.paused_at or book.now
            yield self.announcement(
                "The host has left the site, so the clock is paused. Ask the site's staff to "
                "give the game a new host."
            )
