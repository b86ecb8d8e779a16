"""Starting a game or a practice table, and the controls that only a practice table has."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.models import User
from apps.accounts.requests import posted, signed_in
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.games.models import Game
from apps.turns import practice
from apps.turns.form_pages import back_to
from apps.turns.forms import NewGameForm, NewTableForm
from apps.turns.founding import found_once, host_game
from apps.turns.moves.listing import Listing
from apps.turns.rulesets import RulesetApp, installed_rulesets, ruleset_by_slug
from apps.turns.submitting import one_use_key


def choose_ruleset(request: HttpRequest) -> HttpResponse:
    return render(request, "turns/choose_ruleset.html", {"rulesets": installed_rulesets()})


def _founding_page(
    request: HttpRequest, user: User, slug: str, form: Form, found: Callable[..., Game], then: str
) -> HttpResponse:
    app = ruleset_by_slug(slug)
    if app is None:
        raise Http404
    house_form = app.house_rules_form(posted(request), current=app.rules.house_rules_type())
    if form.is_valid() and house_form.is_valid():
        try:
            rules = parse(app.rules.house_rules_type, house_form.values())
            lay = partial(
                found, app=app, house_rules=rules, now=timezone.now(), **form.cleaned_data
            )
            game = found_once(user, one_use_key(request), lay)
            return redirect("sheets" if game.moving_in else then, game.pk)
        except Refusal as refusal:
            form.add_error(None, refusal.text)
    context = {"app": app, "form": form, "house_form": house_form, "practice": then == "story"}
    return render(request, "turns/new_game.html", context)


@signed_in
def new_game(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    def found(
        *,
        app: RulesetApp,
        house_rules: Any,
        now: datetime,
        timezone: str,
        moving_in: bool,
        **listed: Any,
    ) -> Game:
        listing = parse(Listing, listed)
        return host_game(
            app=app,
            host=user,
            listing=listing,
            house_rules=house_rules,
            zone=timezone,
            now=now,
            moving_in=moving_in,
        )

    form = NewGameForm(posted(request), initial={"timezone": user.timezone})
    return _founding_page(request, user, slug, form, found, then="seats")


@signed_in
def new_table(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    form = NewTableForm(posted(request), initial={"title": "Practice table", "players": 3})
    found = partial(practice.empty_table, owner=user)
    return _founding_page(request, user, slug, form, found, then="story")


@signed_in
def copy_example(request: HttpRequest, user: User, game_id: int) -> HttpResponse:
    example = get_object_or_404(Game, pk=game_id, kind=Game.Kind.EXAMPLE)
    if request.method != "POST":
        return redirect(example)
    try:
        copy = partial(practice.copy_example, example, owner=user)
        game = found_once(user, one_use_key(request), copy)
    except Refusal as refusal:
        messages.error(request, refusal.text)
        return redirect("front")
    messages.info(
        request,
        "This copy is yours alone. Change seats under “Play as”: a dot marks those with a move.",
    )
    return redirect(game)


@require_POST
@signed_in
def change_chair(request: HttpRequest, user: User, game_id: int) -> HttpResponse:
    game = get_object_or_404(user.tables, pk=game_id)
    if request.POST.get("to") in [seat.key for seat in game.seats.all()]:
        user.tables.filter(pk=game_id).update(chair=request.POST["to"])
    return redirect(back_to(request, game.get_absolute_url()))


@signed_in
def clear_table(request: HttpRequest, user: User, game_id: int) -> HttpResponse:
    game = get_object_or_404(user.tables, pk=game_id)
    if request.method != "POST":
        return render(request, "turns/clear_table.html", {"game": game})
    game.delete()
    messages.success(request, "The practice table is cleared away.")
    return redirect("front")
