"""How a game is listed, and who is let in."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from apps.accounts.models import Invitation
from apps.engine.events import Event, Refusal
from apps.engine.moves import Arguments
from apps.engine.text import Line, Prose
from apps.games.models import Game, Seat
from apps.notices import discord
from apps.turns.book import Book
from apps.turns.moves.base import TableMove, who

LONGEST_TITLE = 80
LONGEST_PITCH = 2000
MOST_SEATS = 30


class Listing(Arguments):
    title: Annotated[Line, Field(min_length=1, max_length=LONGEST_TITLE)]
    pitch: Annotated[Prose, Field(max_length=LONGEST_PITCH)] = ""
    is_public: bool = False
    admission: Game.Admission = Game.Admission.INVITATION
    seat_limit: Annotated[int, Field(ge=1, le=MOST_SEATS)] = 6


class Relist(Listing, TableMove):
    needs = "host"
    outlasts_the_game = True

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        game = book.game
        if not game.is_live:
            raise Refusal("A practice table is never listed.")
        taken = sum(each.present and not each.is_host for each in book.seats)
        if self.seat_limit < taken:
            raise Refusal(f"{taken} seats are taken, so there must be at least that many.")
        was_public = game.is_public
        for field, value in self.model_dump().items():
            setattr(game, field, value)
        if game.is_public == was_public:
            yield Event(kind="relist", text=f"{who(seat)} changes the game's settings.", quiet=True)
        else:
            readers = "anyone" if game.is_public else "its members alone"
            yield self.announcement(f"{who(seat)} lets {readers} read this game.")


class RenewInvitation(TableMove):
    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        if book.game.invitation is None:
            raise Refusal("A practice table admits nobody else.")
        book.game.invitation.delete()
        book.game.invitation = Invitation.objects.create()
        book.game.save(update_fields=["invitation"])
        return ()


class ConnectDiscord(TableMove):
    needs = "host"
    outlasts_the_game = True
    address: Line = Field(default="", exclude=True)  # none disconnects it

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        webhook = discord.webhook_in(self.address)
        if not book.game.is_live:
            raise Refusal("A practice table sends nothing to anyone.")
        if self.address and not webhook:
            raise Refusal(
                "That is not a Discord webhook. Its address begins "
                "https://discord.com/api/webhooks/ and ends in a long token, or in ?thread_id= "
                "and a number."
            )
        if not (webhook or book.game.discord):
            raise Refusal("Paste the webhook's address first.")
        book.game.discord = webhook or ""
        deed = "sends this game's public news to" if webhook else "disconnects this game from"
        yield self.announcement(f"{who(seat)} {deed} a Discord channel.")
