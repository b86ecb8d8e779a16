"""Practice tables, where one person plays every seat and moves the clock."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST
from pydantic import AwareDatetime

from apps.accounts.fields import (
    LineField,
    WholeNumberField,
)
from apps.accounts.models import User
from apps.accounts.requests import posted, signed_in
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.moves import Arguments
from apps.engine.text import tidy_line
from apps.engine.wording import timed
from apps.games.access import addressed_to
from apps.games.models import Game
from apps.hosting.examples import digest_of
from apps.hosting.new_games import founding_page
from apps.pages.form_pages import back_to, table_view
from apps.pages.move_form import MoveForm
from apps.pages.page import GamePage
from apps.pages.submitting import one_use_key
from apps.scenarios.format import read_scenario
from apps.scenarios.playing import play
from apps.turns import deadlines
from apps.turns.founding import create_once, create_practice_table
from apps.turns.listing import LONGEST_TITLE, Listing
from apps.turns.open_game import OpenGame
from apps.turns.outages import Outages
from apps.turns.rulesets import RulesetApp, ruleset_app
from apps.turns.table_move import TableMove

TABLES_PER_USER = 5
LONGEST_JUMP_DAYS = 1000  # each deadline on the way is met, so a mistyped year would take hours


class JumpClock(TableMove):
    needs = "anyone"
    outlasts_the_game = True
    to: AwareDatetime | None = None  # by default, the next deadline

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        game, deadline = opened.game, opened.next_deadline()
        if game.own_clock is None:
            raise Refusal("Only a practice table has a clock of its own.")
        to = self.to or (deadline.at if deadline else None)
        if to is None:
            raise Refusal("No deadline is running, so there is nothing to jump to.")
        if to < game.own_clock:
            raise Refusal(f"The clock only goes forward, and it shows {timed(game.own_clock)}.")
        if self.to and to - game.own_clock > timedelta(days=LONGEST_JUMP_DAYS):
            raise Refusal(
                f"The clock can jump {LONGEST_JUMP_DAYS:,} days at a time, and that is "
                f"{(to - game.own_clock).days:,}. Check the year."
            )
        opened.now = game.own_clock = to
        game.save(update_fields=["own_clock"])
        deadlines.meet_all_due(opened, Outages())
        return ()


def _make_room(user: User) -> None:
    if user.tables.count() >= TABLES_PER_USER:
        raise Refusal(
            f"You have {TABLES_PER_USER} practice tables, which is the most allowed. "
            "Clear one away first."
        )


@transaction.atomic
def copy_of(example: Game, *, owner: User) -> Game:
    """Copy an example by playing its scenario again. Its dice are seeded, so they fall the same."""
    _make_room(owner)
    files = {digest_of(file): file for file in ruleset_app(example.ruleset).examples}
    if example.example_digest not in files:
        raise Refusal("This example is being replaced. Try again once the site has restarted.")
    game = play(read_scenario(files[example.example_digest]), owner=owner)
    game.refresh_from_db()
    # A seat that has a move to try.
    game.acting_seat = next(iter(GamePage(game, owner).agenda.owing), game.acting_seat)
    game.save(update_fields=["acting_seat"])
    return game


@transaction.atomic
def empty_table(
    app: RulesetApp, *, owner: User, title: str, players: int, house_rules: Arguments, now: datetime
) -> Game:
    _make_room(owner)
    return create_practice_table(
        app=app,
        owner=owner,
        listing=Listing(title=title),
        players={f"s{number}": f"Player {number}" for number in range(1, players + 1)},
        house_rules=house_rules,
        zone=owner.timezone,
        now=now,
    )


class NewTableForm(forms.Form):
    title = LineField(max_length=LONGEST_TITLE)
    players = WholeNumberField(
        help_text="You play them all, and the GM.", min_value=1, max_value=12
    )


class JumpClockForm(MoveForm):
    move = JumpClock
    heading = button = "Jump to the next deadline"


@signed_in
def new_table(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    form = NewTableForm(posted(request), initial={"title": "Practice table", "players": 3})
    found = partial(empty_table, owner=user)
    return founding_page(request, user, slug, form, found, then="story")


@signed_in
def copy_example(request: HttpRequest, user: User, game_id: int) -> HttpResponse:
    example = get_object_or_404(Game, pk=game_id, kind=Game.Kind.EXAMPLE)
    if request.method != "POST":
        return redirect(example)
    try:
        copy = partial(copy_of, example, owner=user)
        game = create_once(user, one_use_key(request), copy)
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
def change_seat(request: HttpRequest, user: User, game_id: int) -> HttpResponse:
    game = get_object_or_404(user.tables, pk=game_id)
    back = back_to(request, game.get_absolute_url())
    if seat := game.seats.filter(key=tidy_line(request.POST.get("to", ""))).first():
        user.tables.filter(pk=game_id).update(acting_seat=seat.key)
        shut = game.threads.exclude(addressed_to(seat.viewer))
        if back in (thread.get_absolute_url() for thread in shut):
            back = game.get_absolute_url()
    return redirect(back)


@signed_in
def clear_table(request: HttpRequest, user: User, game_id: int) -> HttpResponse:
    game = get_object_or_404(user.tables, pk=game_id)
    if request.method != "POST":
        return render(request, "hosting/clear_table.html", {"game": game})
    game.delete()
    messages.success(request, "The practice table is cleared away.")
    return redirect("front")


urlpatterns = [
    path("jump/", table_view(JumpClockForm, then="story"), name="jump_clock"),
    path("copy/", copy_example, name="copy_example"),
    path("chair/", change_seat, name="change_seat"),
    path("clear/", clear_table, name="clear_table"),
]
site_urlpatterns = [path("practice/new/<slug:slug>/", new_table, name="new_table")]
