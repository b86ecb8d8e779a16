"""No page, mail, feed or webhook gives a secret to someone who may not know it."""

import pytest

from apps.api.tokens import make_token
from apps.games.models import Game
from apps.notices.models import Dispatch, Letter
from apps.turns.rulesets import installed_rulesets
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import url
from tests.system.leaks.addresses import addresses
from tests.system.leaks.secrets import Plot


def gather(visitor, user, game):
    """Yields each place, and all that it tells this person."""
    headers = {"Authorization": f"Bearer {make_token(user)}"} if user else {}
    for address in addresses(game):
        answer = visitor.client.get(address, headers=headers)
        assert answer.status_code < 500 or address.startswith("/healthz"), address
        told = answer.getvalue().decode(errors="ignore") + answer.get("Location", "")
        # A picture's token is its secret, and only a 200 betrays it.
        yield (
            address,
            told + address
            if answer.status_code == 200
            else told.replace(address.partition("?")[0], ""),
        )
    yield "webhook", str(list(Dispatch.objects.values()))
    if user:
        yield "mail", str(list(Letter.objects.filter(to=user.email).values()))
        page = visitor.open("/accounts/notices/").press("Make a calendar address")
        yield (
            "feed",
            visitor.open(page.soup.select_one("#link-calendar")["value"]).html.replace("\r\n ", ""),
        )


@pytest.fixture(params=installed_rulesets(), ids=lambda app: app.slug)
def plot(request, cast, visit):
    cast.cy = UserFactory(username="cy")
    players = [cast.ada, cast.ben, cast.cy]
    game = GameFactory(host=cast.host, players=players, ruleset=request.param.label, is_public=True)
    Game.objects.update(admission="application", discord="1/x")
    game.threads.update(watchers=["gm", "s1", "s2", "s3"])
    plot = Plot(game, cast, visit)
    plot.plant()
    return plot


def found_by(plot, visitor, user):
    return {
        word: place
        for place, told in gather(visitor, user, plot.game)
        for word in plot.known_to
        if word in told
    }


@pytest.mark.parametrize("who", ["cy", "outsider", "visitor"])
def test_a_rival_an_outsider_and_a_visitor_find_nothing(plot, cast, visit, who):
    user = getattr(cast, who, None)
    assert found_by(plot, visit(user), user) == {}


@pytest.mark.crawl
@pytest.mark.parametrize("who", ["ada", "host"])
def test_a_plotter_and_the_gm_find_their_own_secrets_and_no_others(plot, cast, visit, who):
    """Which also shows that the walk reaches the places where secrets are kept."""
    user = getattr(cast, who)
    found = found_by(plot, visit(user), user)
    assert set(found) == {word for word, knowers in plot.known_to.items() if who in knowers}, found


@pytest.mark.crawl
def test_looking_as_a_player_shows_a_gm_nothing_more(plot, cast, visit):
    host = visit(cast.host)
    host.open(url(plot.game, "table/")).press("View as ada")
    found = found_by(plot, host, cast.host)
    assert {word: at for word, at in found.items() if "host" not in plot.known_to[word]} == {}


def test_another_rulesets_pages_are_not_there(cast, visit):
    game = GameFactory(host=cast.host)
    assert visit(cast.host).open(url(game, "mandate/domains/")).status == 404
