"""Any move in the registry is safe to offer to anyone: `write` checks who is making it."""

from inspect import isabstract

import pytest
from django.utils import timezone

from apps.engine.events import Refusal
from apps.engine.ranks import SEATED
from apps.seating.deleted_accounts import LeaveForGood
from apps.seating.gms import Reassign
from apps.turns.registry import every_move, table_moves
from apps.turns.rulesets import installed_rulesets
from apps.turns.table_move import TableMove
from apps.turns.write import write
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, voyage

RULESETS = pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_it_lists_every_move_of_the_table_under_a_name_of_its_own():
    listed = table_moves()
    assert set(listed) == {each for each in descendants(TableMove) if not isabstract(each)}
    for app in installed_rulesets():
        assert set(every_move(app.rules).values()) >= {*listed, *app.rules.moves.values()}


@RULESETS
def test_no_move_is_told_who_is_making_it(app):
    for move in every_move(app.rules).values():
        assert not {"user", "actor", "by"} & move.model_fields.keys(), move


@RULESETS
def test_each_move_is_refused_to_the_rank_below_its_own(app, cast):
    game = GameFactory(host=cast.host, players=[cast.ada, cast.ben], ruleset=app.label)
    do(game, "gm", "appoint_gm", seat="s2")
    below = {
        "user": (None, None, "Sign in"),
        "seat": (None, cast.outsider, "no seat"),
        "corrector": ("s1", cast.ada, "may not correct"),
        "gm": ("s1", cast.ada, f"Only a {app.rules.gm_title}"),
        "host": ("s2", cast.ben, "Only the host"),
        "staff": ("gm", cast.host, "staff"),
    }
    moves = every_move(app.rules)
    assert [name for name, move in moves.items() if move.needs == "anyone"] == ["jump_clock"]
    for move in (each for each in moves.values() if each.needs != "anyone"):
        tries = [below[move.needs], *([below["seat"]] if move.needs in SEATED else [])]
        for actor, user, why in tries:
            blank = [move.model_construct()]
            with pytest.raises(Refusal, match=why):
                write(game_id=game.pk, now=timezone.now(), actor=actor, user=user, moves=blank)


def test_the_moves_for_deleted_accounts_and_abandoned_games_cannot_be_borrowed(cast):
    game, clerk = voyage(cast), UserFactory(is_staff=True)
    with pytest.raises(Refusal, match="account is deleted"):
        write(
            game_id=game.pk, now=timezone.now(), actor="s1", user=cast.ada, moves=[LeaveForGood()]
        )
    with pytest.raises(Refusal, match="may not change games"):
        write(game_id=game.pk, now=timezone.now(), user=clerk, moves=[Reassign(heir=clerk.pk)])
