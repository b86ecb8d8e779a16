from datetime import UTC, datetime, timedelta

import pytest

from apps.aglaia_crafting.rules.themes import THEMES, find_name, ware_name
from apps.engine.audiences import GMS
from tests.aglaia_crafting.conftest import Ship


def jan(day, hour, minute=0):
    return datetime(2027, 1, day, hour, minute, tzinfo=UTC)


@pytest.mark.parametrize(("start", "lock"), [(jan(4, 8), jan(4, 20)), (jan(4, 8, 1), jan(5, 20))])
def test_a_turn_is_open_for_at_least_twelve_hours(start, lock):
    assert Ship(now=start).view().lock_at == lock


def test_the_lock_keeps_to_the_house_rules_in_the_games_zone():
    ship = Ship(zone="Asia/Tokyo", lock_time="06:30", lock_days=["friday"])
    assert ship.view().lock_at == jan(7, 21, 30)


def test_a_turn_without_orders_stands_still_and_says_so_once(ship):
    events = ship.wait(jan(8, 21))
    assert (ship.view().turn, ship.view().lock_at) == (1, jan(9, 20))
    assert [event.quiet for event in events] == [False, True, True, True]
    ship.refused("gm", "roll_turn", "nothing to roll")


def test_the_site_warns_the_gm_and_then_posts_by_itself(ship):
    ship.do("ada", "gather")
    ship.do("gm", "draft_story", text="Rain.")
    (lock,) = ship.wait()
    assert lock.effects[0].audience == GMS
    assert "Unless you post first" in lock.effects[0].text
    posted = ship.wait(jan(6, 8), dice=[60, 90, 95])[0]
    assert (posted.prose, posted.cards[-1].title, ship.view().turn) == ("Rain.", "Moss slept", 2)
    assert list(ship.sarn.inventory) == [find_name(ship.state.worlds[0], quality=90)]


def test_the_site_posts_the_gms_draft_without_rolling_again(ship):
    ship.do("ada", "gather")
    ship.do("gm", "roll_turn", dice=[60, 5, 9])
    ship.do("gm", "name_find", creator="ada", name="amber")
    ship.wait(hours=12, dice=[])
    assert ship.sarn.inventory["amber"].count == 4


def test_the_site_can_be_told_never_to_post():
    ship = Ship(post_after_hours=None)
    ship.do("ada", "gather")
    ship.wait(days=30)
    assert (ship.view().phase, ship.next_deadline()) == ("locked", None)


def test_a_returned_order_can_be_replaced_after_the_lock_and_delays_the_roll(ship):
    ship.do("ada", "gather", search="a talking dog")
    ship.do("ben", "gather")
    ship.wait(jan(6, 7))
    ship.do("gm", "return_order", creator="ada", reason="Rule 1")
    assert ship.view().post_at == jan(6, 19)
    assert ship.duties("ada") == ["Your order was sent back: Rule 1"]
    ship.refused("ben", "gather", "locked")
    ship.do("ada", "gather", search="a dog")
    ship.refused("ada", "gather", "locked")


def test_an_order_returned_before_the_lock_delays_the_roll_too():
    ship = Ship(post_after_hours=1)
    ship.do("ada", "gather")
    ship.do("ben", "gather")
    ship.wait(jan(5, 19))
    ship.do("gm", "return_order", creator="ada", reason="No")
    ship.wait()
    assert ship.view().post_at == jan(5, 19) + timedelta(hours=12)


def test_if_every_order_is_returned_the_turn_reopens(ship):
    ship.do("ada", "gather")
    ship.wait()
    ship.do("gm", "return_order", creator="ada", reason="No")
    ship.wait(dice=[])
    assert (ship.view().phase, ship.view().turn) == ("orders", 1)


def test_resending_an_order_keeps_its_modifier_but_a_new_order_drops_it(ship):
    ship.do("ada", "gather", search="gold")
    ship.do("gm", "set_difficulty", creator="ada", modifier=-20)
    ship.do("ada", "gather", search="Gold", text="Please?")
    assert ship.sarn.order.modifier == -20
    ship.do("ada", "gather")
    assert ship.sarn.order.modifier == 0


def test_dice_go_by_the_order_in_which_creators_were_made(ship):
    ship.do("ben", "gather")
    ship.do("ada", "gather")
    ship.do("gm", "roll_turn", dice=[5, 20])
    ship.do("gm", "post_turn")
    assert (ship.sarn.last_result, ship.moss.last_result) == ("critical_failure", "failure")


def test_a_late_modifier_uses_the_same_dice_and_draws_new_ones_once(ship):
    ship.do("ada", "gather")
    ship.do("gm", "roll_turn", dice=[45])
    ship.do("gm", "set_difficulty", creator="ada", modifier=10, dice=[30, 40])
    ship.do("gm", "set_difficulty", creator="ada", modifier=0, dice=[])
    ship.do("gm", "set_difficulty", creator="ada", modifier=20, dice=[])
    card = ship.do("gm", "post_turn", dice=[])[0].cards[0]
    assert ship.sarn.influence == 30
    assert card.lines[0] == "The GM changed the modifier after the roll, from +0 to +20."


def test_players_learn_nothing_of_the_draft():
    def seen(dice, *rulings):
        ship = Ship()
        ship.do("ada", "gather")
        ship.do("gm", "roll_turn", dice=dice)
        for move, arguments in rulings:
            ship.do("gm", move, **arguments)
        return ship.view("ada"), [event for event in ship.events if event.audience.everyone]

    assert seen([3]) == seen(
        [95, 1, 2],
        ("name_find", {"creator": "ada", "name": "secret"}),
        ("set_critical", {"creator": "ada", "influence": 7}),
        ("set_difficulty", {"creator": "ada", "modifier": 5}),
        ("draft_story", {"text": "secret"}),
    )


def test_a_playing_gm_changes_no_sum_after_the_roll(ship):
    ship.do("gm", "create_creator", name="Boss", type="peasant")
    ship.do("gm", "gather", search="gold")
    ship.do("gm", "roll_turn", dice=[60])
    ship.refused("gm", "set_difficulty", "also plays", creator="gm", modifier=20)
    ship.do("gm", "correct", creator="gm", equipment={"gather": 9}, reason="r")
    ship.do("gm", "edit_world", world=1, difficulty=0)
    ship.do("gm", "post_turn")
    assert ship.view().creators["gm"].last_result == "failure"


def test_a_playing_gm_does_not_change_their_own_critical(ship):
    ship.do("gm", "create_creator", name="Boss", type="peasant")
    ship.do("gm", "gather")
    ship.do("gm", "roll_turn", dice=[99, 5, 5])
    ship.refused("gm", "set_critical", "their own", creator="gm", influence=900)


def test_only_an_unnamed_find_can_be_named(ship):
    ship.do("ada", "gather", search="silver")
    ship.do("ben", "gather")
    ship.refused("gm", "name_find", "not been rolled", creator="ben", name="x")
    ship.do("gm", "roll_turn", dice=[80, 1, 1, 20])
    for seat in ("ada", "ben"):
        ship.refused("gm", "name_find", "nothing for you to name", creator=seat, name="x")
    ship.refused("gm", "return_order", "too late", creator="ada", reason="r")


def test_the_gm_may_put_a_creator_out_until_the_next_cycle(ship):
    ship.grant("rock", 3)
    ship.grant("kite", to="ben")
    ship.do("ada", "trade", offer={"rock": 1})
    ship.do("gm", "roll_turn", dice=[2])
    ship.do("gm", "set_critical", creator="ada", put_out=True, keep_items=True, influence=-5)
    ship.do("gm", "post_turn")
    assert (ship.sarn.inventory, ship.view().storage["rock"].count) == ({}, 3)
    assert ship.sarn.influence == -5
    ship.refused("ada", "gather", "out until the next cycle")
    ship.refused("ben", "give", "not aboard", item="kite", to="ada")


def test_a_changed_critical_lapses_with_its_result(ship):
    ship.do("ada", "gather")
    ship.do("gm", "roll_turn", dice=[2])
    ship.do("gm", "set_critical", creator="ada", put_out=True)
    ship.do("gm", "set_difficulty", creator="ada", modifier=20)
    ship.refused("gm", "set_critical", "not a critical", creator="ada", put_out=True)
    ship.do("gm", "post_turn")
    assert not ship.sarn.out


def test_the_end_of_a_cycle():
    ship = Ship(stock_name="nail", stock_count=3, stock_influence=2)
    ship.do("gm", "correct", creator="ben", out=True, reason="r")
    ship.grant("kite", to="storage")
    for number in range(30):
        assert (ship.view().world, ship.view().turn) == (number // 3 + 1, number % 3 + 1)
        if number == 29:
            ship.do("ada", "buy_equipment", action="trade")
            ship.refused("gm", "next_cycle", "once this one has ended")
        ship.turn("gather", 61, 10, 11, search="tin")
    (standings,) = [event for event in ship.events if event.kind == "standings"]
    assert [card.title for card in standings.cards] == ["1. Sarn", "2. Moss"]
    assert (ship.sarn.standing, ship.sarn.influence) == (300, 50)
    assert {name: lot.count for name, lot in ship.view().storage.items()} == {"nail": 3}
    assert ship.next_deadline() is None
    ship.refused("ada", "gather", "cycle is over")

    ship.do("gm", "next_cycle")
    assert (ship.view().cycle, ship.view().world, ship.view().turn) == (2, 1, 1)
    assert (ship.sarn.standing, ship.sarn.influence, ship.sarn.inventory["tin"].count) == (
        0,
        50,
        30,
    )
    assert not ship.moss.out


def test_a_leaver_waits_ashore_with_their_things(ship):
    ship.grant("rock")
    ship.do("ada", "trade", offer={"rock": 1})
    ship.reseat("ben")
    assert (ship.sarn.ashore, ship.sarn.order) == (True, None)
    ship.reseat("ada", "ben")
    assert (ship.sarn.ashore, list(ship.sarn.inventory)) == (False, ["rock"])


def test_one_creator_each_with_a_name_of_their_own(ship):
    ship.refused("ada", "create_creator", "already play Sarn", name="Two", type="trader")
    ship.refused("gm", "create_creator", "Sarn is aboard already", name=" sarn", type="trader")
    ship.refused("gm", "create_creator", "types of creator", name="New", type="wizard")


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_names_every_quality_band(ship, theme):
    world = ship.state.here.model_copy(update={"theme": theme})
    assert len({find_name(world, quality=face) for face in range(1, 101)}) == 8
    assert len({ware_name(world, economy=face) for face in range(1, 101)}) == 4


def test_a_lapsed_modifier_is_announced(ship):
    ship.grant("rock", 2)
    ship.do("ada", "trade", offer={"rock": 1})
    ship.do("gm", "set_difficulty", creator="ada", modifier=20)
    events = ship.do("ada", "trade", offer={"rock": 2})
    assert events[-1].text == "The modifier of +20 on Sarn's old order lapses."


@pytest.mark.parametrize("hours", [None, 12])
def test_a_locked_turn_left_with_no_order_reopens(hours):
    ship = Ship(post_after_hours=hours)
    ship.do("ada", "gather")
    ship.wait()
    ship.do("gm", "return_order", creator="ada", reason="No")
    assert ship.view().phase == ("locked" if hours else "orders")
    ship.reseat("ben")
    assert (ship.view().phase, ship.next_deadline().name) == ("orders", "lock")


@pytest.mark.parametrize(("search", "left"), [("golem", ""), ("tin", "search for golem")])
def test_sending_an_order_back_ends_a_standing_order_for_the_same_thing(ship, search, left):
    ship.do("ada", "gather", search="golem", standing=True)
    ship.do("ada", "gather", search=search)
    ship.do("gm", "return_order", creator="ada", reason="No sentience.")
    assert ship.sarn.standing_order == left


def test_a_gm_who_locks_early_can_rule_on_a_standing_order(ship):
    ship.turn("gather", 20, search="golem", standing=True)
    ship.refused("gm", "lock_turn", "nothing to lock")
    ship.do("ben", "gather")
    ship.refused("ben", "lock_turn", "Only a GM")
    ship.do("gm", "lock_turn")
    ship.refused("gm", "lock_turn", "locked already")
    ship.do("gm", "return_order", creator="ada", reason="No sentience.")
    assert (ship.view().phase, ship.sarn.standing_order) == ("locked", "")


def test_a_standing_order_that_cannot_be_followed_says_so_beforehand(ship):
    ship.grant("rock")
    ship.turn("trade", 60, 10, 10, offer={"rock": 1}, standing=True)
    assert ship.sarn.standing_order == "gather, being unable to trade rock"
