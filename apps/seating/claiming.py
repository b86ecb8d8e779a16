"""A seat that is kept for someone, and the link by which they claim it."""

from collections.abc import Container, Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from pydantic import Field

from apps.accounts import invitations
from apps.accounts.fields import LineField
from apps.accounts.models import Invitation
from apps.accounts.requests import posted, user_of
from apps.engine.audiences import GMS, SeatId
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Name, fold
from apps.engine.wording import named
from apps.games.access import free_seats
from apps.games.models import Game, Seat
from apps.notices.sending import NewNotice, notify
from apps.pages.form_pages import table_view
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.pages.submitting import submit
from apps.posts.seat_transfer import has_imported_history
from apps.seating.handing_over import pass_on_the_past, resume_character, vacate
from apps.seating.sitting import OnSeat, revoke_claim, stand_up
from apps.seating.visitors import sign_in_first, sit_as_asked
from apps.turns.listing import MOST_SEATS
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


class ReserveSeat(TableMove):
    name: Name

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        game = opened.game
        if any(fold(each.name) == fold(self.name) for each in opened.directory.present):
            raise Refusal(f"There is a seat for {self.name} already.")
        game.seat_limit += not free_seats(game, opened.seats)
        if game.seat_limit > MOST_SEATS:
            raise Refusal(f"A game has {MOST_SEATS} seats at most.")
        seat = opened.add_seat(
            label=self.name, claim=Invitation.objects.create() if game.is_live else None
        )
        yield Event(kind="reserve_seat", text=f"A seat is kept for {named(seat.key)}.", quiet=True)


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
    needs = "user"
    link: str = Field(exclude=True)

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        user = opened.acting_user
        wanted = next((s for s in opened.seats if s.claim and s.claim.token == self.link), None)
        if wanted is None:
            raise Refusal("That seat has been taken, or its link withdrawn.")
        if why := why_not_claim(opened.game, opened.seats, opened.directory.characters, user.pk):
            raise Refusal(why)
        seated = sum(each.takes_a_place for each in opened.seats if each.user_id != user.pk)
        if seated + (wanted.user_id == user.pk) > opened.game.seat_limit:
            raise Refusal("This game is full. Ask its GM to add a seat.")
        if wanted.user_id != user.pk:
            vacate(opened, wanted)
        for own in [each for each in opened.directory.present if each.user_id == user.pk]:
            yield from stand_up(opened, own)  # they joined first, and have no character yet
            pass_on_the_past(opened, own, wanted)
            own.user = None
            own.save()
        wanted.user = user
        wanted.present, wanted.claimed, wanted.needs_gm = True, True, False
        wanted.used_claim = self.link
        revoke_claim(wanted)
        opened.game.seat_requests.filter(user=user).delete()
        character = opened.directory.characters.get(wanted.key)
        text = f"{named(wanted.key)} takes a seat" + (
            f", and plays {character}." if character else "."
        )
        yield self.event(text, Notify(GMS, text, "seats"))
        yield from resume_character(opened, wanted)


class FreeSeat(OnSeat):
    """Before the clock starts, take a kept seat back from someone who used the wrong link."""

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        seat = self.target(opened)
        user, kept_for = seat.user, seat.label
        if not (opened.game.moving_in and user and kept_for) or seat.is_gm:
            raise Refusal(
                "Only a player's kept seat can be freed, and only before the clock starts."
            )
        if has_imported_history(seat):
            raise Refusal(
                f"What was imported for {kept_for} would go with the wrong player. "
                "Undo that import, free the seat, and then import it again."
            )
        former = vacate(opened, seat)
        former.label, seat.label, seat.used_claim, seat.claimed = "", kept_for, "", False
        seat.claim = Invitation.objects.create()
        former.save()
        seat.save()
        text = f"The seat that you took was kept for {kept_for}. Ask the GM for your own link."
        notify(opened.game, [NewNotice(user, text, reverse("browse"))], now=opened.now)
        yield self.event(f"{named(former.key)} took a seat by mistake, and it is kept again.")


class ReserveSeatForm(TableForm):
    move = ReserveSeat
    heading = button = "Keep a seat"
    name = LineField(label="A player's name")


class ClaimSeatForm(TableForm):
    move, button = ClaimSeat, "This is my seat"


class FreeSeatForm(TableForm):
    move, button, done = FreeSeat, "Free the seat", "The seat has a new link to send."
    intro = (
        "The sheets stay. The player leaves with their posts and any private talk, and can come "
        "back by their own link."
    )

    def prepare(self) -> None:
        self.heading = f"Take this seat back from {self.table.name_of(self.fixed['seat'])}"


def claim(request: HttpRequest, token: str) -> HttpResponse:
    """The page of a seat's link.

    It shows the seat's sheets, and lets its holder sign up and sit.
    """
    user = user_of(request)
    if user and (own := user.seats.filter(used_claim=token, present=True).first()):
        return redirect(own.game)
    if Seat.objects.filter(used_claim=token).exists():
        return render(request, "seating/claimed.html", status=404)
    seat = get_object_or_404(Seat, claim__token=token)
    assert seat.claim is not None
    invitations.hold(request, seat.claim)
    if user is None and request.method == "POST":
        return sign_in_first(request)
    table = GamePage(seat.game, user)
    form = ClaimSeatForm(posted(request), table, link=token)
    if submit(request, form) or sit_as_asked(request, form):
        return redirect(table.url("recap"))
    return table.render(
        request,
        "seating/claim.html",
        form=form,
        name=table.characters.get(seat.key) or seat.label,
        sheets=[each for each in table.sheets if seat.key in each.seats and not each.new],
        why_not=user and why_not_claim(table.game, table.seats, table.characters, user.pk),
    )


urlpatterns = [
    path("seats/keep/", table_view(ReserveSeatForm, then="sheets"), name="reserve_seat"),
    path("seats/<str:seat>/free/", table_view(FreeSeatForm, then="sheets"), name="free_seat"),
]
site_urlpatterns = [path("seat/<slug:token>/", claim, name="claim_seat")]
