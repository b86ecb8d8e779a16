"""Joining a game, from its own page or by an invitation link."""

from collections.abc import Iterable
from typing import Annotated

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from pydantic import Field

from apps.accounts import invitations
from apps.accounts.fields import MarkupField
from apps.accounts.invitations import WANTS_A_SEAT
from apps.accounts.requests import posted, user_of
from apps.engine.audiences import GMS
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Prose
from apps.games.access import why_not_join
from apps.games.models import Game
from apps.pages.access import game_view
from apps.pages.move_form import MoveForm, TableForm
from apps.pages.page import GamePage
from apps.pages.submitting import submit
from apps.seating.applications import LONGEST_APPLICATION, WithdrawRequestForm
from apps.seating.sitting import sit_down
from apps.seating.visitors import sign_in_first, sit_as_asked
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


class TakeSeat(TableMove):
    """Take a seat or, where the game is by application, ask for one."""

    needs = "user"
    invitation: str = Field(default="", exclude=True)
    message: Annotated[Prose, Field(max_length=LONGEST_APPLICATION, exclude=True)] = ""

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        game, user = opened.game, opened.acting_user
        invited = game.invitation is not None and game.invitation.token == self.invitation
        if why := why_not_join(game, opened.seats, user.pk, invited=invited):
            raise Refusal(why)
        if game.admission != Game.Admission.APPLICATION:
            return sit_down(opened, user)
        request, is_new = game.seat_requests.update_or_create(
            user=user, defaults={"message": self.message, "made_at": opened.now}
        )
        if is_new:
            opened.notices.tell(
                Notify(GMS, f"{user.username} asks for a seat.", "application", (request.pk,))
            )
        return ()


class JoinForm(TableForm):
    move, button = TakeSeat, "Take a seat"
    message = MarkupField(
        label="Your application",
        help_text="Only the GMs see this. Say who you would like to play, and how often you post.",
        max_length=LONGEST_APPLICATION,
        required=False,
    )

    def prepare(self) -> None:
        if self.table.game.admission == Game.Admission.APPLICATION:
            self.button, self.done = "Apply for a seat", "Your application is with the GM."
        else:
            del self.fields["message"]


def _join(request: HttpRequest, table: GamePage, token: str = "") -> HttpResponse:
    user = table.user
    if user is None and request.method == "POST":
        return sign_in_first(request)
    if table.seat:
        request.session.pop(WANTS_A_SEAT, None)
        return redirect(table.game)
    form: MoveForm = JoinForm(posted(request), table, invitation=token)
    if user and "withdraw" in request.POST:
        form = WithdrawRequestForm(request.POST, table)
    if submit(request, form) or sit_as_asked(request, form):
        seated = table.afresh()
        if not seated.seat:
            return redirect(request.path)
        messages.success(request, "You have a seat.")
        # A latecomer reads first; before the start there is only the first task.
        first = None if seated.stage.started else next(iter(seated.agenda.my_duties), None)
        return redirect(seated.url(first.page, *first.parts) if first else seated.address)
    return table.render(
        request,
        "seating/join.html",
        form=form,
        why_not=table.members.why_not_join(invited=bool(token)),
        applied=user and table.game.seat_requests.filter(user=user).first(),
    )


@game_view()
def join(request: HttpRequest, table: GamePage) -> HttpResponse:
    return _join(request, table)


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """The page of an invitation link. It shows even a private game's pitch, and allows sign-up."""
    game = get_object_or_404(Game, invitation__token=token)
    assert game.invitation is not None
    invitations.hold(request, game.invitation)
    return _join(request, GamePage(game, user_of(request)), token)


urlpatterns = [
    path("join/", join, name="join"),
]
site_urlpatterns = [path("invitation/<slug:token>/", invitation, name="invitation")]
