import json

import pytest

from apps.games.models import Game
from tests.support.factories import GameFactory
from tests.support.games import do, url, view


@pytest.fixture
def game(cast):
    game = GameFactory(ruleset="fairy_flows", host=cast.host, players=[cast.ada, cast.ben])
    do(game, "s1", "create_character", name="Wren", kind="watch_fey")
    do(game, "s2", "create_character", name="Ivy", kind="mortal")
    do(game, "gm", "start")
    return game


def stored(game):
    return Game.objects.get(pk=game.pk).state


def play(game, scenes=1, cast=("Wren", "Ivy"), **more):
    for _ in range(scenes):
        number = stored(game)["last_scene"] + 1
        do(game, "gm", "open_scene", name=f"Glade {number}", flow="Who?", cast=[*cast], **more)
        if len(cast) == 2:
            do(game, "gm", "place", kind="connection", speed="fast", ends=[*cast], rating=24)
        do(game, "gm", "resolve_flow", scene=number, answer=f"Owl {number}")


def test_the_state_does_not_grow_with_age(game):
    play(game, 4)
    young = len(json.dumps(stored(game)))
    play(game, 20)
    assert len(json.dumps(stored(game))) < young + 20 * 15


def test_a_filed_scene_is_drawn_as_before_and_takes_posts(game, cast, visit):
    def drawn():
        ada = visit(cast.ada)
        board = ada.open(url(game, "threads/scene-1/")).soup.select_one("#board")
        listed = ada.open(url(game, "fairies/scenes/")).soup.select(".halves section")[-1]
        steps = ada.open(url(game, "fairies/scenes/1/history/")).soup.select("svg.diagram")
        return str(board), str(listed), str(steps)

    play(game)
    before = drawn()
    play(game, 3)
    assert (1 in view(game).scenes, drawn(), "Owl 1" in before[0]) == (False, before, True)
    page = visit(cast.ada).open(url(game, "threads/scene-1/"))
    assert "A last word." in page.press("Post as Wren", text="A last word.").text


def test_a_filed_scene_follows_a_new_name(game, cast, visit):
    play(game, 4)
    do(game, "gm", "amend", sheet="character-1", values={"name": "Robin"}, reason="A new name.")
    board = visit(cast.ben).open(url(game, "threads/scene-1/")).soup.select_one("#board").text
    assert ("Robin" in board, "Wren" in board) == (True, False)


def test_a_private_scene_stays_private_and_files_no_public_one(game, cast, visit):
    play(game)
    play(game, 4, cast=["Wren"], private=True)
    assert ([*stored(game)["filed"]], 1 in view(game).scenes) == (["2"], True)
    scenes = url(game, "fairies/scenes/")
    assert "Owl 2" in visit(cast.ada).open(scenes).text
    assert "Glade 2" not in visit(cast.ben).open(scenes).text
    assert visit(cast.ben).open(url(game, "fairies/scenes/2/history/")).status == 404


def test_the_download_has_each_filed_scene_that_its_reader_may_see(game, cast, visit):
    def scenes(user):
        return json.loads(visit(user).open(url(game, "data.json")).html)["state"]["scenes"]

    play(game)
    first = scenes(cast.ada)["1"]
    play(game, 4, cast=["Wren"], private=True)
    play(game, 3)
    assert {"1", "2"} <= stored(game)["filed"].keys()
    assert (scenes(cast.ada)["1"], len(scenes(cast.ada))) == (first, 8)
    assert [*scenes(cast.ben)] == ["1", "6", "7", "8"]
