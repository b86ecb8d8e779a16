"""Answering those who ask for a seat."""

from collections.abc import Iterable
from typing import Annotated

from django.urls import reverse
from django.utils.text import slugify
from pydantic import Field

from apps.engine.audiences import GMS, SeatId, only
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Line, Prose
from apps.games.access import audience_column, free_seats
from apps.games.models import Remark, Seat, SeatRequest
from apps.markup.render import render_stored
from apps.notices.sending import Word, notify
from apps.posts.models import Post
from apps.posts.writing import Written, store
from apps.turns.book import Book
from apps.turns.moves.base import TableMove
from apps.turns.moves.seating import LONGEST_APPLICATION, sit_down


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


def application_slug(seat: SeatId) -> str:
    return f"application-{slugify(seat)}"


def _keep_talk(book: Book, seat: SeatId, request: SeatRequest, remarks: list[Remark]) -> None:
    said = [Remark(text=request.message, at=request.made_at), *remarks]
    if said := [each for each in said if each.text]:
        thread, _ = book.game.threads.get_or_create(
            slug=application_slug(seat),
            defaults={
                "title": f"{request.user.username}'s application",
                "in_character": False,
                "audience": audience_column(GMS | only(seat)),
                "watchers": [seat, *(each.key for each in book.company.among(GMS))],
            },
        )
        posts = [
            Post(
                thread=thread,
                seat=each.seat or seat,
                in_character=False,
                source=each.text,
                html=render_stored(each.text),
                at=each.at,
            )
            for each in said
        ]
        store([Written(post, post.body) for post in posts])


class SayToApplicant(Answer):
    """From a GM or, with no seat, from the applicant."""

    needs = "nobody"
    user: int
    text: Annotated[Prose, Field(min_length=1, max_length=LONGEST_APPLICATION)]

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        request, by_gm = self.answered(book), seat is not None and seat.is_gm
        if not (by_gm or request.user_id == self.user):
            raise Refusal("That application is not yours.")
        request.remarks.create(seat=seat.key if seat else "", text=self.text, at=book.now)
        if by_gm:
            link = reverse("application", args=[book.game.pk, request.pk])
            notify(
                book.game,
                [Word(request.user, "A GM has written about your application.", link)],
                now=book.now,
            )
        else:
            text = f"{request.user.username} has written about their application."
            book.newsroom.tell(Notify(GMS, text, "application", (request.pk,)))
        return ()


class Admit(Answer):
    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        game, request = book.game, self.answered(book)
        user, remarks = request.user, list(request.remarks.all())
        if not free_seats(game, book.seats):
            raise Refusal("Every seat is taken. Add one in the game's settings first.")
        events = list(sit_down(book, user))
        key = next(each.key for each in book.company.present if each.user == user)
        _keep_talk(book, key, request, remarks)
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
