"""A game's page takes ten queries at most, and no more when there is ten times as much."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.games.models import Game
from apps.posts.models import Bookmark, Post
from apps.seating.joining import TakeSeat
from apps.turns.rulesets import installed_rulesets
from tests.support.crawl import crawl
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, url
from tests.system.leaks.secrets import Plot

MOST = 10
NOT_PAGES = ("story.html", "data.json")  # downloads, which fetch each picture


def grow(game, plot):
    """From 3 players to 30, with a post each; then ten times the posts, and ten games."""
    Game.objects.update(seat_limit=30, admission="open")
    for number in range(4, 31):
        plot.write(None, TakeSeat(), user=UserFactory())
        do(game, f"s{number}", "speak", text="[[Lore]] [roll]d6[/roll] [private]x[/private]")
    Game.objects.update(admission="application")
    posts = list(Post.objects.all()) * 3
    Post.objects.bulk_create(
        Post(**{f.attname: getattr(p, f.attname) for f in Post._meta.concrete_fields[1:]})
        for p in posts
    )
    for _ in range(9):
        GameFactory(host=plot.cast.host, players=[plot.cast.ada])


def counts(visitor, addresses):
    found = {}
    for address in addresses:
        visitor.client.get(address)  # which moves the bookmark
        with CaptureQueriesContext(connection) as queries:
            visitor.client.get(address)
        found[address] = len(queries)
    return found


@pytest.mark.crawl
@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_a_page_takes_few_queries_however_big_the_game(app, cast, visit):
    players = [cast.ada, cast.ben, cast.outsider]
    game = GameFactory(host=cast.host, players=players, ruleset=app.label, is_public=True)
    Game.objects.update(admission="application")
    plot = Plot(game, cast, visit)
    plot.plant()
    do(game, "s3", "speak", text="[[Lore]]")
    host, ada = visit(cast.host), visit(cast.ada)
    pages = {
        who: [
            p.url for p in crawl(who, url(game), within=url(game)) if not p.path.endswith(NOT_PAGES)
        ]
        for who in (host, ada)
    }
    small = {who: counts(who, addresses) for who, addresses in pages.items()}
    grow(game, plot)
    for who, addresses in pages.items():
        assert {at: n for at, n in counts(who, addresses).items() if n > MOST} == {}
    # Counting unread posts takes a query, and they had read all of the small game.
    Bookmark.objects.update(read_up_to=Post.objects.latest("pk").pk)
    for who, addresses in pages.items():
        big = counts(who, addresses)
        assert {at: (small[who][at], n) for at, n in big.items() if n > small[who][at]} == {}
