"""What the GMs do with a seat whose player has gone: park, play, hand over or retire it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from django import forms
from django.urls import path

from apps.accounts.models import Invitation
from apps.engine.amending import SettleCharacter
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Move
from apps.engine.wording import named
from apps.games import journal
from apps.games.access import free_seats
from apps.games.models import Seat
from apps.pages.form_pages import table_view
from apps.pages.move_form import TableForm
from apps.posts.seat_transfer import transfer_seat
from apps.seating.applications import application_slug
from apps.seating.sitting import revoke_claim, stand_up
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove, who
from apps.wiki.models import Revision

# What a leaver takes along
THEIRS = ("user", "label", "barred", "mail", "wants_ping", "portraits", "colours")


def pass_on_the_past(opened: OpenGame, old: Seat, new: Seat) -> None:
    transfer_seat(old, new, rooms_are_talk=opened.app.live_rooms)
    journal.credit(opened.game, old.key, new.key)
    Revision.objects.filter(page__game=opened.game, seat=old.key).update(seat=new.key)
    opened.game.threads.filter(slug=application_slug(old.key)).update(
        slug=application_slug(new.key)
    )


def vacate(opened: OpenGame, seat: Seat) -> Seat:
    """Move a seat's last holder to a new, absent seat, which takes over all that was theirs."""
    if seat.user is None and not seat.minded and seat.present:
        return seat  # it was only ever kept for somebody
    kept = {name: getattr(seat, name) for name in THEIRS}
    former = opened.add_seat(present=False, **kept)
    pass_on_the_past(opened, seat, former)
    seat.user, seat.label, seat.barred, seat.minded = None, "", False, False
    seat.mail, seat.portraits = Seat.Mail.AT_ONCE, {k: v for k, v in seat.portraits.items() if k}
    seat.wants_ping = False
    return former


def resume_character(opened: OpenGame, seat: Seat) -> list[Event]:
    caught_up = opened.reseat()
    outcome = opened.rules.settle_seat(opened.state, seat.key, "resume", opened.context(None))
    return [*caught_up, *opened.take(outcome), *opened.reseat()]


def may_be_settled(seat: Seat) -> bool:
    return not seat.is_host and (not seat.present or seat.minded or seat.claim_id is not None)


class SettleSeat(TableMove):
    seat: SeatId
    fate: Literal["park", "play", "hand_over", "retire"]

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        left = opened.seat(self.seat)
        if left is None or not may_be_settled(left):
            raise Refusal("Somebody is playing that seat.")
        character = opened.directory.characters.get(left.key)

        def whom(holder: Seat) -> str:
            return character or f"{named(holder.key)}'s character"

        keeps_a_place = self.fate in ("hand_over", "play")
        if keeps_a_place and not (left.takes_a_place or free_seats(opened.game, opened.seats)):
            raise Refusal("Every seat is taken. Add one in the game's settings first.")
        revoke_claim(left)
        if self.fate == "hand_over":
            left.claim = Invitation.objects.create()
            yield self.event(f"{who(context.actor)} looks for a new player for {whom(left)}.")
        elif self.fate == "play":
            former = vacate(opened, left)
            name = character or f"Seat {left.key.removeprefix('s')}"
            left.present, left.minded, left.label = True, True, f"{name[:45]} (by the GMs)"
            yield self.announcement(f"The GMs will play {whom(former)}.")
            yield from resume_character(opened, left)
        else:
            text = f"{who(context.actor)} decides to {self.fate} {whom(left)}."
            yield Event(kind="settle_seat", text=text, quiet=True)
            yield from stand_up(opened, left)
        left.needs_gm = False
        left.save()

    def sequel(self, opened: OpenGame, context: Context) -> Sequence[Move]:
        if self.fate == "park" or self.fate == "retire":
            return [SettleCharacter(seat=self.seat, fate=self.fate)]
        return []


class SettleSeatForm(TableForm):
    move, button = SettleSeat, "Do it"
    fate = forms.ChoiceField(label="What becomes of their character?", widget=forms.RadioSelect)

    def prepare(self) -> None:
        seat, app = self.fixed["seat"], self.table.app
        self.heading = self.table.characters.get(seat) or f"{self.table.name_of(seat)}'s seat"
        self.fields["fate"].choices = {  # type: ignore[attr-defined]
            "park": f"Park them, in case their player returns. {app.when_parked}",
            "hand_over": (
                "Hand them over. You get a link for a new player, who inherits no private talk."
            ),
            "play": "Play them yourselves. Any GM can play as them, and it is labelled so.",
            "retire": f"Retire them. {app.when_retired}",
        }


urlpatterns = [
    path("seats/<str:seat>/settle/", table_view(SettleSeatForm), name="settle_seat"),
]
