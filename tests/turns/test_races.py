"""Real threads. SQLite ignores row locks, so `make test-postgres` runs these again."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from apps.aglaia_crafting.rules.items import Claim
from apps.engine.desk_moves import PostTurn
from apps.engine.events import Refusal
from apps.seating.joining import TakeSeat
from apps.turns.write import write
from tests.support.factories import GameFactory
from tests.support.games import do, view, voyage

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(game, writes, now=None):
    """Returns the refusals."""
    start = threading.Barrier(len(writes))

    def attempt(arguments):
        try:
            start.wait()
            write(game_id=game.pk, now=now or timezone.now(), **arguments)
        except Refusal as refusal:
            return refusal.text
        finally:
            connection.close()

    with ThreadPoolExecutor(len(writes)) as pool:
        return [text for text in pool.map(attempt, writes) if text]


def test_two_people_take_the_last_seat(cast):
    game = GameFactory(is_public=True, admission="open", seat_limit=1)
    refusals = at_once(
        game, [{"user": user, "moves": [TakeSeat()]} for user in (cast.ada, cast.ben)]
    )
    assert refusals == ["This game is full: its last seat has been taken."]
    assert game.seats.count() == 2


def test_many_claims_on_one_stack_have_one_winner(cast):
    game = voyage(cast)
    claims = [
        {"actor": seat, "moves": [Claim(item="scrap", count=10)]} for seat in ("s1", "s2") * 4
    ]
    assert len(at_once(game, claims)) == 7
    assert sorted(len(each.inventory) for each in view(game).creators.values()) == [0, 1]


def test_two_workers_and_the_gm_post_a_turn_once(cast):
    game = voyage(cast)
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn", dice=[70, 5, 9])
    at_once(game, [{}, {}, {"actor": "gm", "moves": [PostTurn()]}], now=game.next_deadline)
    assert (view(game).turn, view(game).creators["s1"].influence, game.last_roll) == (2, 5, 3)
