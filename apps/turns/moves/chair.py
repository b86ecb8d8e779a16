"""The host's chair: handing it on, and what happens when its holder vanishes."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from pydantic import Field

from apps.accounts.models import User
from apps.engine.events import Event, Refusal
from apps.engine.wording import named
from apps.games.models import Seat
from apps.posts.models import Post
from apps.turns.book import Book
from apps.turns.moves.applications import application_slug
from apps.turns.moves.base import TableMove
from apps.turns.moves.seating import Leave, OnSeat, sit_down, stand_up

SILENT_DAYS = 21


class PassChair(OnSeat):
    """The old host stays on as a co-GM, and is then free to leave."""

    needs = "host"
    outlasts_the_game = True

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        heir = self.target(book)
        if heir.user is None:
            raise Refusal("Nobody is in that seat.")
        if heir.is_host:
            raise Refusal("You are the host already.")
        for each in book.seats:
            if each.is_host or each == heir:
                each.role = Seat.Role.HOST if each == heir else Seat.Role.CO_GM
                each.save()
        return [self.announcement(f"{named(heir.key)} is now the host."), *book.catch_up()]


class Vanish(TableMove):
    """A person's account is being deleted. Their seat stays, with all that it wrote and did."""

    needs = "seat"
    outlasts_the_game = True

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        assert seat is not None
        seat.user, seat.label = None, ""
        book.game.threads.filter(slug=application_slug(seat.key)).update(title="An application")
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


class Reassign(TableMove):
    """By the site's staff, who may not take over a game that its GMs are still running."""

    needs = "nobody"
    user: int = Field(exclude=True)

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game, user = book.game, User.objects.get(pk=self.user)
        host = next(each for each in book.seats if each.is_host)
        since, gms = book.now - timedelta(days=SILENT_DAYS), [s.key for s in book.seats if s.is_gm]
        heard = (
            game.entries.filter(actor__in=gms, at__gt=since).exists()
            or Post.objects.filter(thread__game=game, seat__in=gms, at__gt=since).exists()
        )
        if not game.is_live or (heard and host.user and host.user.is_active):
            raise Refusal(
                f"It is not abandoned: a GM has been heard from in the last {SILENT_DAYS} days."
            )
        if all(each.user != user for each in book.company.present):
            yield from sit_down(book, user)
        heir = next(each for each in book.company.present if each.user == user)
        heir.needs_gm = False
        yield self.event(
            f"The site's staff find that {named(host.key)} has left this game untended."
        )
        yield from PassChair(seat=heir.key).perform(book, None)
        if host.user is None or not host.user.is_active:
            yield from stand_up(book, host)
