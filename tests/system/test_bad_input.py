"""Every form that can be reached by links is sent rubbish, from each kind of seat."""

from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.urls import resolve

from apps.games.models import Game
from apps.scenarios.format import read_scenario
from apps.scenarios.playing import play
from apps.turns.rulesets import installed_rulesets
from tests.support.crawl import crawl
from tests.support.factories import GameFactory
from tests.support.games import url
from tests.support.visitor import values_of

MARKUP = "<xyzzy>\"'{{7*7}} %s 🎲"
RUBBISH = ["", "\x00\x02@s9\x03", "-1", "9" * 600, MARKUP]


def send_rubbish(page, tried):
    """Each value goes into all of a form's visible fields, then into all its hidden ones."""
    for form in page.soup.select("form"):
        names = [name for name in values_of(form) if name != "csrfmiddlewaretoken"]
        hidden = {field["name"] for field in form.select("[type=hidden]")}
        typed = {field["name"] for field in form.select("textarea[name], input[type=text][name]")}
        shape = (resolve(urlsplit(form.get("action") or page.path).path).route, *names)
        for button in form.select("button:not([type=button])")[:3] if shape not in tried else []:
            groups = [typed, set(names) - hidden, hidden & set(names) - {"turn", "key"}]
            for group in {frozenset(group) for group in groups if group}:
                for value in RUBBISH:
                    with transaction.atomic():
                        yield page.send(button, dict.fromkeys(group, value))
                        transaction.set_rollback(True)
        tried.add(shape)


def walk(visitor, start, within):
    tried, sent = set(), 0
    for page in list(crawl(visitor, start, within=within)):
        assert page.status == 200, page.url
        for answer in send_rubbish(page, tried):
            assert answer.status in (200, 403, 404, 429), page.url
            assert "<xyzzy>" not in answer.html, page.url
            sent += 1
    return sent


@pytest.mark.crawl
@pytest.mark.parametrize("seat", [0, 1], ids=["gm", "player"])
@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_no_form_in_a_game_gives_a_500_or_lets_markup_through(cast, visit, app, seat):
    game = play(read_scenario(app.examples[0]), owner=cast.ada)
    Game.objects.update(acting_seat=game.seats.all()[seat].key)
    assert walk(visit(cast.ada), url(game), url(game)) > 50


@pytest.mark.crawl
def test_no_form_outside_a_game_gives_a_500_or_lets_markup_through(cast, visit):
    game = GameFactory(host=cast.host, players=[cast.ada])
    assert walk(visit(cast.host), url(game, "table/"), url(game)) > 20
    assert walk(visit(cast.outsider), "/games/new/", ("/games/new/", "/practice/")) > 20
    assert walk(visit(), "/accounts/login/", "/accounts/") > 20


@pytest.mark.parametrize("value", ["x", "-1", "9" * 30, "%00", "²"])
def test_no_address_gives_a_500(cast, visit, value):
    game, host = GameFactory(host=cast.host), visit(cast.host)
    query = "&".join(f"{name}={value}" for name in ("page", "from", "before", "after", "next"))
    for path in (
        "/games/",
        "/notices/",
        *(url(game, t) for t in ("", "rolls/", "journal/", "pause/")),
    ):
        assert host.open(f"{path}?{query}").status == 200
    for path in ("posts/{}/", "seats/{}/remove/", "applications/{}/admit/", "journal/{}/rewind/"):
        assert host.open(url(game, path.format(value))).status in (200, 404)
    assert host.open(f"/people/{value}/").status == 404
