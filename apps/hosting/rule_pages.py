"""A ruleset's rule pages, on their own and inside a game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils import timezone
from django.views.generic import RedirectView

from apps.accounts.requests import user_of
from apps.pages.access import game_view
from apps.pages.house_rules import house_rules_form
from apps.pages.page import GamePage
from apps.turns.rulesets import RulesetApp, installed_rulesets, ruleset_by_slug
from apps.wiki.access import WikiAccess
from apps.wiki.editing import note_key
from apps.wiki.rulebook import PAGES, render_rule_page
from apps.wiki.views import writing
from apps.wiki.views.reading import show


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/rules_index.html", {"rulesets": installed_rulesets()})


def _rule_page(
    request: HttpRequest, app: RulesetApp | None, page: str, table: GamePage | None, notes: bool
) -> HttpResponse:
    if app is None or page not in app.page_titles:
        raise Http404
    site = WikiAccess.of_the_site(user_of(request))
    wiki, beside = table.wiki if table else site, f"{app.label}/{page}"
    if notes:
        then = table.url("game_rules", page) if table else reverse("rules", args=[app.slug, page])
        title = f"Notes on {app.verbose_name}: {PAGES[page]}"
        return writing.notes(request, wiki, beside=beside, title=title, then=then)
    defaults = app.rules.house_rules_type()
    state = table.state if table else app.rules.opening(house_rules=defaults, now=timezone.now())
    facts = {**app.rule_facts(state), "game": table and table.game}
    return show(
        request,
        wiki,
        "rule_page",
        tab="rules",
        app=app,
        slug=page,
        pages=app.page_titles,
        title=PAGES[page],
        rendered=render_rule_page(app.pages, page, facts),
        notes=[(each, each.find(note_key(beside))) for each in ([wiki, site] if table else [site])],
        house_rules=house_rules_form(app).describe(app.rules.house_rules(state)),
    )


def rule_page(request: HttpRequest, slug: str, page: str, notes: bool = False) -> HttpResponse:
    return _rule_page(request, ruleset_by_slug(slug), page, None, notes)


@game_view()
def game_rule_page(
    request: HttpRequest, table: GamePage, page: str, notes: bool = False
) -> HttpResponse:
    return _rule_page(request, table.app, page, table, notes)


urlpatterns = [
    path("rules/<slug:page>/", game_rule_page, name="game_rules"),
    path("rules/<slug:page>/notes/", game_rule_page, {"notes": True}),
]
site_urlpatterns = [
    path("rules/", index, name="rules_index"),
    path("rules/<slug:slug>/", RedirectView.as_view(url="how-to-play/")),
    path("rules/<slug:slug>/<slug:page>/", rule_page, name="rules"),
    path("rules/<slug:slug>/<slug:page>/notes/", rule_page, {"notes": True}),
]
