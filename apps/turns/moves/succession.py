"""What becomes of a seat whose player has gone, and how someone new takes it or joins late."""

from collections.abc import Container, Iterable, Iterator
from typing import Literal

from pydantic import Field

from apps.accounts.models import Invitation, User
from apps.engine.amending import SettleCharacter
from apps.engine.audiences import GMS, SeatId, only
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move
from apps.engine.text import Prose
from apps.engine.wording import named
from apps.games import journal
from apps.games.models import Game, Seat
from apps.markup.render import render_post
from apps.posts.bequest import bequeath
from apps.turns.book import Book
from apps.turns.moves.applications import application_slug
from apps.turns.moves.base import TableMove, who
from apps.turns.moves.seating import revoke_claim, stand_up
from apps.wiki.models import Revision


def _pass_on_the_past(book: Book, old: Seat, new: Seat) -> None:
    bequeath(old, new, rooms_are_talk=book.app.live_rooms)
    journal.credit(book.game, old.key, new.key)
    Revision.objects.filter(page__game=book.game, seat=old.key).update(seat=new.key)
    book.game.threads.filter(slug=application_slug(old.key)).update(slug=application_slug(new.key))


def _vacate(book: Book, seat: Seat) -> Seat:
    """Its last holder gets a seat of their own, away from the table, for all that was theirs."""
    if seat.user is None and not seat.minded and seat.present:
        return seat  # it was only ever kept for somebody
    kept = {name: getattr(seat, name) for name in ("user", "label", "barred", "mail", "portraits")}
    former = book.add_seat(present=False, **kept)
    _pass_on_the_past(book, seat, former)
    seat.user, seat.label, seat.barred, seat.minded = None, "", False, False
    seat.mail, seat.portraits = Seat.Mail.AT_ONCE, {k: v for k, v in seat.portraits.items() if k}
    return former


def _resume(book: Book, seat: Seat) -> list[Event]:
    caught_up = book.catch_up()
    outcome = book.rules.settle_seat(book.state, seat.key, "resume", book.context(None))
    return [*caught_up, *book.take(outcome), *book.catch_up()]


def may_be_settled(seat: Seat) -> bool:
    return not seat.is_host and (not seat.present or seat.minded or seat.claim_id is not None)


class SettleSeat(TableMove):
    seat: SeatId
    fate: Literal["park", "play", "hand_over", "retire"]

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        left = book.seat(self.seat)
        if left is None or not may_be_settled(left):
            raise Refusal("Somebody is playing that seat.")
        character = book.company.characters.get(left.key)

        def whom(holder: Seat) -> str:
            return character or f"{named(holder.key)}'s character"

        revoke_claim(left)
        if self.fate == "hand_over":
            left.claim = Invitation.objects.create()
            yield self.event(f"{who(seat)} looks for a new player for {whom(left)}.")
        elif self.fate == "play":
            former = _vacate(book, left)
            name = character or f"Seat {left.key.removeprefix('s')}"
            left.present, left.minded, left.label = True, True, f"{name[:45]} (by the GMs)"
            yield self.announcement(f"The GMs will play {whom(former)}.")
            yield from _resume(book, left)
        else:
            yield Event(kind="settle_seat", text="A seat is left empty.", quiet=True)
            yield from stand_up(book, left)
        left.needs_gm = False
        left.save()

    def sequel(self) -> list[Move]:
        if self.fate == "park" or self.fate == "retire":
            return [SettleCharacter(seat=self.seat, fate=self.fate)]
        return []


def why_not_claim(game: Game, seats: list[Seat], playing: Container[SeatId], user_id: int) -> str:
    own = [seat for seat in seats if seat.user_id == user_id]
    if any(seat.barred for seat in own):
        return "A GM removed you from this game. They can let you back in."
    # A kept seat may have no character yet, and taking a second would do away with the first.
    claimed = game.moving_in and any(seat.present and seat.claimed for seat in own)
    if claimed or any(seat.present and (seat.is_gm or seat.key in playing) for seat in own):
        return "You already have a part in this game, so this link is for someone else."
    return ""


class ClaimSeat(TableMove):
    needs = "nobody"
    user: int = Field(exclude=True)
    link: str = Field(exclude=True)

    def perform(self, book: Book, seat: Seat | None) -> Iterator[Event]:
        wanted = next((s for s in book.seats if s.claim and s.claim.token == self.link), None)
        if wanted is None:
            raise Refusal("That seat has been taken, or its link withdrawn.")
        if why := why_not_claim(book.game, book.seats, book.company.characters, self.user):
            raise Refusal(why)
        if wanted.user_id != self.user:
            _vacate(book, wanted)
        for own in [each for each in book.company.present if each.user_id == self.user]:
            yield from stand_up(book, own)  # they joined first, and have no character yet
            _pass_on_the_past(book, own, wanted)
            own.user = None
            own.save()
        wanted.user, wanted.label = User.objects.get(pk=self.user), ""
        wanted.present, wanted.claimed, wanted.needs_gm = True, True, False
        revoke_claim(wanted)
        book.game.seat_requests.filter(user=self.user).delete()
        character = book.company.characters.get(wanted.key)
        text = f"{named(wanted.key)} takes a seat" + (
            f", and plays {character}." if character else "."
        )
        yield self.event(text, Notify(GMS, text, "seats"))
        yield from _resume(book, wanted)


class WriteRecap(TableMove):
    outlasts_the_game = True
    text: Prose
    welcomes: SeatId = ""  # a latecomer, who is told of it

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        game = book.game
        game.recap, game.recap_html = self.text, render_post(self.text)
        game.save(update_fields=["recap", "recap_html"])
        if (late := book.seat(self.welcomes)) and late.present:
            late.needs_gm = False
            late.save()
            if self.text:
                text = "A recap of the story so far is pinned for you."
                book.newsroom.tell(Notify(only(late.key), text, "recap"))
        return ()
