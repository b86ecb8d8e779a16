"""Starting a game or a practice table, and the controls that only a practice table has."""

from django.contrib import messages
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
from apps.turns.forms import HouseRulesForm, NewGameForm, NewTableForm
from apps.turns.founding import host_game
from apps.turns.moves.listing import Listing
from apps.turns.rulesets import RulesetApp, installed_rulesets, ruleset_by_slug
from apps.turns.submitting import back_to


def _setting_up(request: HttpRequest, slug: str) -> tuple[RulesetApp, HouseRulesForm]:
    app = ruleset_by_slug(slug)
    if app is None:
        raise Http404
    return app, app.house_rules_form(posted(request), current=app.rules.house_rules_type())


def choose_ruleset(request: HttpRequest) -> HttpResponse:
    return render(request, "turns/choose_ruleset.html", {"rulesets": installed_rulesets()})


@signed_in
def new_game(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    app, house_form = _setting_up(request, slug)
    form = NewGameForm(posted(request), initial={"timezone": user.timezone}, label_suffix="")
    if form.is_valid() and house_form.is_valid():
        zone = form.cleaned_data.pop("timezone")
        game = host_game(
            app=app,
            host=user,
            listing=parse(Listing, form.cleaned_data),
            house_rules=parse(app.rules.house_rules_type, house_form.values()),
            zone=zone,
            now=timezone.now(),
        )
        messages.success(request, "Your table is laid. Now find it some players.")
        return redirect("seats", game.pk)
    context = {"app": app, "form": form, "house_form": house_form}
    return render(request, "turns/new_game.html", context)


@signed_in
def new_table(request: HttpRequest, user: User, slug: str) -> HttpResponse:
    app, house_form = _setting_up(request, slug)
    initial = {"title": f"Practice: {app.verbose_name}", "players": 3}
    form = NewTableForm(posted(request), initial=initial, label_suffix="")
    if form.is_valid() and house_form.is_valid():
        house_rules = parse(app.rules.house_rules_type, house_form.values())
        try:
            game = practice.empty_table(
                app, owner=user, house_rules=house_rules, now=timezone.now(), **form.cleaned_data
            )
        except Refusal as refusal:
            form.add_error(None, refusal.text)
        else:
            return redirect(game)
    context = {"app": app, "form": form, "house_form": house_form, "practice": True}
    return render(request, "turns/new_game.html", context)


@signed_in
def copy_example(request: HttpRequest, user: User, game_id: int) -> HttpResponse:
    example = get_object_or_404(Game, pk=game_id, kind=Game.Kind.EXAMPLE)
    if request.method != "POST":
        return redirect(example)
    try:
        return redirect(practice.copy_example(example, owner=user))
    except Refusal as refusal:
        messages.error(request, refusal.text)
        return redirect("front")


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
