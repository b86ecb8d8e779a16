"""A game of each ruleset, just begun. Ada is s1, ben s2 and cy s3."""

import pytest

from apps.posts.models import Post
from tests.crm_domains.conftest import ABLE, TRAITS
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import MONDAY, do, voyage


def told(user):
    return " ".join(user.notices.order_by("pk").values_list("text", flat=True))


def last_post():
    return Post.objects.latest("pk")


def turn(game, *dice):
    do(game, "gm", "roll_turn", dice=dice or None)
    do(game, "gm", "post_turn")


@pytest.fixture(autouse=True)
def _on_a_monday(time_machine):
    time_machine.move_to(MONDAY, tick=False)


def _of_three(cast, ruleset):
    cast.cy = UserFactory(username="cy")
    players = [cast.ada, cast.ben, cast.cy]
    return GameFactory(ruleset=ruleset, host=cast.host, players=players, is_public=True)


@pytest.fixture
def ship(cast):
    return voyage(cast, is_public=True)


@pytest.fixture
def nations(cast):
    game = _of_three(cast, "crm_domains")
    for seat, name in [("s1", "Arden"), ("s2", "Brill")]:
        leader = {"name": f"Lord {name}", **ABLE}
        do(game, seat, "apply", name=name, backgrounds=2, traits=TRAITS, leader=leader)
        do(game, "gm", "approve", domain=name)
    do(game, "s3", "create_hero", sheet={"name": "Wick", **ABLE})
    do(game, "gm", "start")
    return game


@pytest.fixture
def nomic(cast):
    game = _of_three(cast, "elemental_oblivion")
    for seat, pawns in {"s1": "AAAAFFFF", "s2": "FFEEEWWW", "s3": "AAEEEWWW"}.items():
        do(game, seat, "join", pawns=pawns)
    do(game, "gm", "start")
    return game


@pytest.fixture
def den(cast):
    """Wren is in a private scene, and Ivy outside it."""
    game = _of_three(cast, "fairy_flows")
    do(game, "s1", "create_character", name="Wren", kind="watch_fey", about="Sly. [roll]d4[/roll]")
    do(game, "s2", "create_character", name="Ivy", kind="mortal")
    do(game, "gm", "start")
    do(game, "gm", "open_scene", name="Den", flow="Who?", cast=["Wren"], private=True)
    return game
