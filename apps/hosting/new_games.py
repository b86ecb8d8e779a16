"""Starting a game."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from django import forms
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone

from apps.accounts.fields import (
    ZoneField,
)
from apps.accounts.models import User
from apps.accounts.requests import posted, signed_in
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.games.models import Game
from apps.hosting.settings import ListingFields
from apps.pages.house_rules import house_rules_form
from apps.pages.submitting import one_use_key
from apps.turns.founding import create_once, host_game
from apps.turns.listing import Listing
from apps.turns.rulesets import RulesetApp, installed_rulesets, ruleset_by_slug


class NewGameForm(ListingFields):
    timezone = ZoneField(help_text="Deadlines keep to this clock, through summer and winter time.")
    moving_in = forms.BooleanField(
        label="We are already playing, elsewhere",
        help_text="You will enter where the game stands, and your players will claim their seats.",
        required=False,
    )


def choose_ruleset(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/choose_ruleset.html", {"rulesets": installed_rulesets()})


def founding_page(
    request: HttpRequest, user: User, slug: str, form: Form, found: Callable[..., Game], then: str
) -> HttpResponse:
    app = ruleset_by_slug(slug)
    if app is None:
        raise Http404
    house_form = house_rules_form(app)(posted(request), current=app.rules.house_rules_type())
    if form.is_valid() and house_form.is_valid():
        try:
            rules = parse(app.rules.house_rules_type, house_form.values())
            lay = partial(
                found, app=app, house_rules=rules, now=timezone.now(), **form.cleaned_data
            )
            game = create_once(user, one_use_key(request), lay)
            return redirect("sheets" if game.moving_in else then, game.pk)
        except Refusal as refusal:
            form.add_error(None, refusal.text)
    context = {"app": app, "form": form, "house_form": house_form, "practice": then == "story"}
    return render(request, "hosting/new_game.html", context)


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
    return founding_page(request, user, slug, form, found, then="seats")


site_urlpatterns = [
    path("games/new/", choose_ruleset, name="choose_ruleset"),
    path("games/new/<slug:slug>/", new_game, name="new_game"),
]
