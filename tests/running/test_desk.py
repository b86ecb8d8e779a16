"""The desk's rules hold for whoever sends its move, with or without the form."""

import pytest

from apps.engine.events import Refusal
from apps.pages.page import GamePage
from tests.support.games import do, view, voyage

HARDER = {"move": "set_difficulty", "arguments": {"creator": "s1", "modifier": -10}}
SENT_BACK = {"move": "return_order", "arguments": {"creator": "s1", "reason": "Too vague"}}


@pytest.fixture
def game(cast):
    game = voyage(cast)
    do(game, "s1", "gather")
    return game


def seen(game):
    return GamePage(game, None).state.orders_mark


def test_an_order_that_came_in_meanwhile_stops_it(game):
    looked = seen(game)
    do(game, "s2", "gather")
    with pytest.raises(Refusal, match="An order came in"):
        do(game, "gm", "send_desk", seen=looked, rulings=[HARDER], then="roll")
    assert (view(game).phase, view(game).creators["s1"].order.modifier) == ("orders", 0)


def test_another_gms_story_is_not_replaced_unseen(game):
    do(game, "gm", "draft_story", text="Theirs.")
    with pytest.raises(Refusal, match="Another story"):
        do(game, "gm", "send_desk", seen=seen(game), story="Mine.")
    do(game, "gm", "send_desk", seen=seen(game), story="Mine.", story_was="Theirs.")
    assert game.state["story"] == "Mine."


def test_a_returned_order_holds_back_the_roll(game):
    do(game, "s2", "gather")
    do(game, "gm", "send_desk", seen=seen(game), rulings=[SENT_BACK], then="roll")
    assert (view(game).phase, view(game).creators["s1"].order.returned) == ("orders", "Too vague")


def test_a_changed_result_holds_back_the_post(game):
    do(game, "gm", "send_desk", seen=seen(game), then="roll")
    do(game, "gm", "send_desk", seen=seen(game), rulings=[HARDER], then="post")
    assert (view(game).turn, view(game, "gm").draft["s1"].modifier) == (1, -10)
    do(game, "gm", "send_desk", seen=seen(game), then="post")
    assert view(game).turn == 2
    assert not game.entries.filter(move="send_desk").exists()


@pytest.mark.parametrize(
    "ruling", [{"move": "roll_turn"}, {"move": "finish"}, {"move": "gather", "arguments": {"x": 1}}]
)
def test_only_the_rulesets_own_moves_pass_as_rulings(game, ruling):
    with pytest.raises(Refusal, match="not a ruling"):
        do(game, "gm", "send_desk", seen=seen(game), rulings=[ruling])
