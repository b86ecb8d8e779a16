"""The Table tab, and the ways in and out of a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from apps.accounts import invitations
from apps.accounts.requests import ask_to_sign_in, posted, user_of
from apps.games.models import Game
from apps.turns import forms
from apps.turns.submitting import MoveForm, submit
from apps.turns.table import Table, at_table


@at_table()
def seats(request: HttpRequest, table: Table) -> HttpResponse:
    requests = table.game.seat_requests.select_related("user") if table.viewer.is_gm else []
    house_rules = table.app.house_rules_form.describe(table.rules.house_rules(table.state))
    return table.render(
        request, "turns/seats.html", tab="table", seat_requests=requests, house_rules=house_rules
    )


def _join(request: HttpRequest, table: Table, token: str = "") -> HttpResponse:
    user = table.user
    if user is None and request.method == "POST":
        return ask_to_sign_in(request)
    if table.seat:
        return redirect(table.game)
    form: MoveForm = forms.JoinForm(posted(request), table, user=user and user.pk, invitation=token)
    if user and "withdraw" in request.POST:
        form = forms.WithdrawRequestForm(request.POST, table, user=user.pk)
    if submit(request, form):
        return redirect(table.game if table.afresh().seat else request.path)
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
