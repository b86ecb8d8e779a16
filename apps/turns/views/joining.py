"""The ways in to a game: joining, an invitation, an application, and a kept seat."""

from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from apps.accounts import invitations
from apps.accounts.models import User
from apps.accounts.requests import ask_to_sign_in, posted, signed_in, user_of
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.games.access import games_run
from apps.games.models import Game, Seat, SeatRequest
from apps.turns.door import at_table
from apps.turns.forms import seats as forms
from apps.turns.move_form import MoveForm
from apps.turns.moves.succession import why_not_claim
from apps.turns.submitting import submit
from apps.turns.table import Table
from apps.turns.write import write

WANTS_A_SEAT = "wants_a_seat"  # in the session: the page on which a visitor asked for one


def _sign_in_first(request: HttpRequest) -> HttpResponse:
    """Their press is remembered, so that they need not make it again once they are known."""
    if (page := request.POST.get("first")) not in ("account_signup", "account_login"):
        return ask_to_sign_in(request)
    request.session[WANTS_A_SEAT] = request.path
    return redirect(f"{reverse(page)}?{urlencode({'next': request.path})}")


def _sit_as_asked(request: HttpRequest, form: MoveForm) -> bool:
    """A form that asks them something is still shown, and so is the reason for a refusal."""
    if form.is_bound or not form.table.user or request.session.get(WANTS_A_SEAT) != request.path:
        return False
    del request.session[WANTS_A_SEAT]
    if form.fields:
        return False
    move = parse(form.move, form.fixed)
    try:
        return write(game_id=form.table.game.pk, now=timezone.now(), actor=None, moves=[move])
    except Refusal:
        return False


def _join(request: HttpRequest, table: Table, token: str = "") -> HttpResponse:
    user = table.user
    if user is None and request.method == "POST":
        return _sign_in_first(request)
    if table.seat:
        request.session.pop(WANTS_A_SEAT, None)
        return redirect(table.game)
    form: MoveForm = forms.JoinForm(posted(request), table, user=user and user.pk, invitation=token)
    if user and "withdraw" in request.POST:
        form = forms.WithdrawRequestForm(request.POST, table, user=user.pk)
    if submit(request, form) or _sit_as_asked(request, form):
        seated = table.afresh()
        if not seated.seat:
            return redirect(request.path)
        messages.success(request, "You have a seat.")
        # A latecomer reads first; before the start there is only the first task.
        first = None if seated.stage.started else next(iter(seated.my_duties), None)
        return redirect(seated.url(first.page, *first.parts) if first else seated.address)
    return table.render(
        request,
        "turns/join.html",
        form=form,
        why_not=table.why_not_join(invited=bool(token)),
        applied=user and table.game.seat_requests.filter(user=user).first(),
    )


@at_table()
def join(request: HttpRequest, table: Table) -> HttpResponse:
    return _join(request, table)


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """The link shows a game's pitch, even a private one's, and lets its holder sign up."""
    game = get_object_or_404(Game, invitation__token=token)
    assert game.invitation is not None
    invitations.hold(request, game.invitation)
    return _join(request, Table(game, user_of(request)), token)


@signed_in
def application(request: HttpRequest, user: User, game_id: int, application: int) -> HttpResponse:
    """Open to the applicant, who may not be able to see the game yet, and to its GMs."""
    asked = SeatRequest.objects.filter(Q(user=user) | Q(game__in=games_run(user)))
    found = asked.filter(pk=application, game=game_id).first()
    if found is None:  # an old notice leads here, after the answer
        return redirect("story", game_id)
    table = Table(found.game, user)
    form = forms.RemarkForm(posted(request), table, application=found.pk, user=user.pk)
    if submit(request, form):
        return redirect(request.path)
    return table.render(request, "turns/application.html", form=form, application=found)


def claim(request: HttpRequest, token: str) -> HttpResponse:
    """The link shows one seat's sheets, and lets its holder sign up and take it."""
    seat, user = get_object_or_404(Seat, claim__token=token), user_of(request)
    assert seat.claim is not None
    invitations.hold(request, seat.claim)
    if user is None and request.method == "POST":
        return _sign_in_first(request)
    table = Table(seat.game, user)
    form = forms.ClaimSeatForm(posted(request), table, user=user and user.pk, link=token)
    if submit(request, form) or _sit_as_asked(request, form):
        return redirect(table.url("recap"))
    return table.render(
        request,
        "turns/claim.html",
        form=form,
        name=table.characters.get(seat.key) or seat.label,
        sheets=[each for each in table.sheets if seat.key in each.seats and not each.new],
        why_not=user and why_not_claim(table.game, table.seats, table.characters, user.pk),
    )
