"""Rule pages, on their own and inside a game, and the way in to a game's wiki."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from apps.accounts.requests import user_of
from apps.turns.door import View, at_table
from apps.turns.rulesets import RulesetApp, installed_rulesets, ruleset_by_slug
from apps.turns.table import Table
from apps.wiki.editing import note_key
from apps.wiki.rulebook import PAGES, render_rule_page
from apps.wiki.shelf import Shelf
from apps.wiki.views import writing
from apps.wiki.views.reading import show


def on_the_games_shelf(view: View) -> View:
    @at_table()
    def opened(request: HttpRequest, table: Table, /, **parts: Any) -> HttpResponseBase:
        return view(request, table.shelf, **parts)

    return opened


def index(request: HttpRequest) -> HttpResponse:
    return render(
        request, "turns/rules_index.html", {"rulesets": installed_rulesets(), "pages": PAGES}
    )


def _rule_page(
    request: HttpRequest, app: RulesetApp | None, page: str, table: Table | None, notes: bool
) -> HttpResponse:
    if app is None or page not in PAGES:
        raise Http404
    site = Shelf.of_the_site(user_of(request))
    shelf, beside = table.shelf if table else site, f"{app.label}/{page}"
    if notes:
        then = table.url("game_rules", page) if table else reverse("rules", args=[app.slug, page])
        title = f"Notes on {app.verbose_name}: {PAGES[page]}"
        return writing.notes(request, shelf, beside=beside, title=title, then=then)
    defaults = app.rules.house_rules_type()
    state = table.state if table else app.rules.opening(house_rules=defaults, now=timezone.now())
    facts = {**app.rule_facts(state), "game": table and table.game}
    return show(
        request,
        shelf,
        "rule_page",
        tab="rules",
        app=app,
        slug=page,
        pages=PAGES,
        title=PAGES[page],
        rendered=render_rule_page(app.pages, page, facts),
        notes=[
            (each, each.find(note_key(beside))) for each in ([shelf, site] if table else [site])
        ],
        house_rules=app.house_rules_form.describe(app.rules.house_rules(state)),
    )


def rule_page(request: HttpRequest, slug: str, page: str, notes: bool = False) -> HttpResponse:
    return _rule_page(request, ruleset_by_slug(slug), page, None, notes)


@at_table()
def game_rule_page(
    request: HttpRequest, table: Table, page: str, notes: bool = False
) -> HttpResponse:
    return _rule_page(request, table.app, page, table, notes)
