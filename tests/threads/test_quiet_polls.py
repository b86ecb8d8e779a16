import pytest

from apps.turns.rulesets import RulesetApp
from tests.support.factories import GameFactory
from tests.support.games import do, url


@pytest.fixture
def game(cast):
    return GameFactory(host=cast.host, players=[cast.ada, cast.ben])


def poll_of(visitor, game):
    return visitor.open(url(game)).soup.select_one("#poll")["hx-get"]


def test_nothing_new_takes_three_queries_and_no_state(
    game, cast, visit, monkeypatch, time_machine, django_assert_num_queries
):
    time_machine.move_to(game.created_at, tick=False)
    poll = poll_of(ada := visit(cast.ada), game)
    monkeypatch.delattr(RulesetApp, "state_from")
    with django_assert_num_queries(3):
        assert ada.client.get(poll).status_code == 204


def test_a_stamp_hides_no_news_and_serves_nobody_else(game, cast, visit, time_machine):
    time_machine.move_to(game.created_at, tick=False)
    poll = poll_of(ada := visit(cast.ada), game)
    assert poll != poll_of(ada, game)
    assert visit().client.get(poll).status_code == 286
    visit(cast.ben).open(url(game)).press("Post", text="A knock.")
    assert b"A knock." in ada.client.get(poll).content
    poll = poll_of(ada, game)
    do(game, "s2", "create_creator", name="Benedict", type="peasant")
    assert b"Benedict" in ada.client.get(poll).content
