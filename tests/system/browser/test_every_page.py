"""Axe, and no sideways scrolling, on one page of each kind that links reach."""

import pytest
from django.urls import resolve

from apps.accounts.models import User
from apps.games.models import Game
from apps.hosting.examples import install_examples
from apps.posts.models import Post
from apps.scenarios.format import read_scenario
from apps.scenarios.playing import play
from apps.turns.rulesets import installed_rulesets
from tests.support.crawl import crawl
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, url, voyage
from tests.system.browser.conftest import look

pytestmark = [pytest.mark.audit, pytest.mark.django_db(transaction=True)]


def faults_of(page, found, seen):
    for each in found:
        route = resolve(each.path).route
        is_a_page = "html" in each.response["Content-Type"] and not each.path.endswith(".html")
        if is_a_page and route not in seen:
            seen.add(route)
            page.goto(each.url)
            try:
                look(page, "audit" + each.path.replace("/", "-").rstrip("-"))
            except AssertionError as fault:
                yield str(fault)


@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_a_rulesets_pages(cast, visit, window, app):
    game, seen, faults = play(read_scenario(app.examples[0]), owner=cast.ada), set(), []
    within = (url(game, app.slug), url(game, "threads/"), url(game, "rules/"), url(game, "sheets/"))
    for seat in game.seats.all()[:2]:
        Game.objects.update(acting_seat=seat.key)
        pages = crawl(visit(cast.ada), url(game), within=(*within, url(game, "table/")))
        faults += faults_of(window(cast.ada), pages, seen)
    assert (faults, len(seen) > 10) == ([], True)


def test_the_pages_that_all_games_share(cast, visit, window):
    game, seen, faults = voyage(cast), set(), []
    for user in (cast.host, cast.ada):
        faults += faults_of(window(user), crawl(visit(user), url(game), within=url(game)), seen)
    assert (faults, len(seen) > 25) == ([], True)


def test_the_pages_outside_games(cast, visit, window):
    install_examples()
    User.objects.filter(pk=cast.host.pk).update(is_staff=True)
    within = ("/accounts/", "/games/new/", "/rules/", "/wiki/", "/notices/", "/people/", "/health/")
    seen, faults = set(), []
    for user, start in [(None, "/"), (cast.host, "/"), (None, "/games/"), (None, "/writing/")]:
        faults += faults_of(window(user), crawl(visit(user), start, within=within), seen)
    assert (faults, len(seen) > 15) == ([], True)


def test_the_storytellers_admin(cast, visit, window):
    game = GameFactory(ruleset="crm_domains", host=cast.host, players=[cast.ada])
    do(game, "s1", "apply", name="Arden", leader={"name": "Ysolde"})
    seen, pages = set(), crawl(visit(cast.host), "/storyteller/", within="/storyteller/")
    assert (list(faults_of(window(cast.host), pages, seen)), len(seen) > 5) == ([], True)


def test_the_staffs_admin(cast, visit, window):
    game, staff = voyage(cast), UserFactory(is_staff=True, is_superuser=True)
    do(game, "gm", "chat", text="Rude words")
    form = visit(cast.ada).open(url(game, f"posts/{Post.objects.latest('pk').pk}/report/"))
    form.press("Report it", reason="Rude")
    seen, pages = set(), crawl(visit(staff), "/admin/", within="/admin/")
    # Axe reads the admin's imported stylesheet by pasting it inline, which the policy forbids.
    page = window(staff, bypass_csp=True)
    assert (list(faults_of(page, pages, seen)), len(seen) > 15) == ([], True)
