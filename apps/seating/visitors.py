"""A visitor who asks for a seat is sent to sign in, and is seated on their return."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from apps.accounts.invitations import WANTS_A_SEAT
from apps.accounts.models import User
from apps.accounts.requests import ask_to_sign_in
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.pages.move_form import MoveForm
from apps.turns.write import write


def sign_in_first(request: HttpRequest) -> HttpResponse:
    """Send a visitor to sign in or up, and remember that they asked for a seat on this page."""
    if (page := request.POST.get("first")) not in ("account_signup", "account_login"):
        return ask_to_sign_in(request)
    request.session[WANTS_A_SEAT] = request.path
    return redirect(f"{reverse(page)}?{urlencode({'next': request.path})}")


def sit_as_asked(request: HttpRequest, form: MoveForm) -> bool:
    """Seat someone who asked before signing in, unless the form has a question or is refused."""
    user = form.table.user
    if (
        form.is_bound
        or not user
        or request.path not in (request.session.get(WANTS_A_SEAT), user.wanted_seat)
    ):
        return False
    request.session.pop(WANTS_A_SEAT, None)
    User.objects.filter(pk=user.pk).update(wanted_seat="")
    if form.fields:
        return False
    move = parse(form.move, form.fixed)
    try:
        return write(
            game_id=form.table.game.pk, now=timezone.now(), user=form.table.user, moves=[move]
        )
    except Refusal:
        return False
