from datetime import UTC, date, datetime, timedelta

import pytest

from apps.engine.events import Refusal
from tests.support.factories import GameFactory
from tests.support.games import MONDAY, do, sweep, url, view, voyage


@pytest.fixture
def game(cast, time_machine):
    """Orders lock on Tuesday the 5th, at 20:00."""
    time_machine.move_to(MONDAY, tick=False)
    return voyage(cast)


def test_a_dated_pause_begins_and_ends_by_itself_with_the_time_that_was_left(game, cast, visit):
    do(game, "s1", "gather")
    form = visit(cast.host).open(url(game, "pause/"))
    assert (
        "not before the first"
        in form.press("Pause", first_day="2027-01-09", last_day="2027-01-08").errors
    )
    assert (
        "A pause begins Tue 5 Jan"
        in form.press("Pause", first_day="2027-01-05", last_day="2027-01-14").text
    )
    for day, paused in ((5, True), (14, True), (15, False)):
        sweep(datetime(2027, 1, day, 0, 1, tzinfo=UTC))
        game.refresh_from_db()
        assert bool(game.clock.paused_at) == paused
    assert game.next_deadline == datetime(2027, 1, 15, 20, tzinfo=UTC)


def test_a_deadline_before_a_pause_is_met_and_one_inside_it_is_not_however_late_the_sweep(game):
    do(game, "s1", "gather")
    do(game, "gm", "pause", first_day=date(2027, 1, 6))
    sweep(datetime(2027, 1, 5, 20, 1, tzinfo=UTC))
    sweep(datetime(2027, 1, 9, tzinfo=UTC))
    assert (view(game).phase, game.clock.paused_at) == ("locked", datetime(2027, 1, 6, tzinfo=UTC))


def test_a_pause_by_hand_leaves_a_planned_one_standing(game):
    do(game, "gm", "pause", first_day=date(2027, 1, 5), last_day=date(2027, 1, 8))
    do(game, "gm", "pause")
    do(game, "gm", "resume")
    assert (game.clock.pause_at.day, game.clock.resume_at.day) == (5, 9)


def test_a_planned_pause_can_be_called_off(game, cast, visit):
    do(game, "gm", "pause", first_day=date(2027, 1, 5), last_day=date(2027, 1, 6))
    visit(cast.host).open(url(game, "table/")).click("Call off the pause").press("Call off")
    sweep(datetime(2027, 1, 5, 1, tzinfo=UTC))
    game.refresh_from_db()
    assert (game.clock.paused_at, game.clock.resume_at) == (None, None)


def test_away_dates_show_on_the_desk_and_stop_reminders(game, cast, visit):
    visit(cast.ada).open("/accounts/profile/").press(
        "Save", away_from="2027-01-05", away_until="2027-01-12"
    )
    assert (
        "ada is away from 5 Jan until 12 Jan"
        in visit(cast.host).open(url(game, "aglaia/desk/")).text
    )
    assert "is away" not in visit(cast.ben).open(url(game)).text
    sweep(game.wake_at)
    reminded = [
        user.notices.filter(text__startswith="Deadline").exists() for user in (cast.ada, cast.ben)
    ]
    assert reminded == [False, True]


def test_a_standing_order_is_followed_while_it_can_be_and_moves_no_turn_alone(game, cast, visit):
    def turn():
        do(game, "s2", "gather")
        do(game, "gm", "roll_turn", dice=[70, 5, 5, 20])
        action = view(game).creators["s1"].order.action
        do(game, "gm", "post_turn")
        return action

    do(game, "s1", "claim", item="scrap", count=4)
    form = visit(cast.ada).open(url(game, "aglaia/order/"))
    form.press("Give the order", {"action": "trade", "goods:scrap": "2", "standing": "on"})
    assert [turn(), turn(), turn()] == ["trade", "trade", "gather"]
    do(game, "gm", "chat", text="Later", now=game.next_deadline)
    assert (view(game).phase, view(game).creators["s1"].order) == ("orders", None)
    visit(cast.ada).open(form.path).press("Drop the standing order")
    assert not view(game).creators["s1"].standing_order


def test_house_rules_change_from_the_next_turn_and_are_announced(game, cast, visit):
    lock, form = game.next_deadline, visit(cast.host).open(url(game, "house-rules/"))
    assert "already" in form.press("Announce").errors
    form.press(
        "Announce",
        {"house-lock_time": "09:30", "house-lock_days": ["friday"], "zone": "Asia/Tokyo"},
    )
    assert "Lock time: 20:00 → 09:30" in visit(cast.ada).open(url(game)).text
    do(game, "s1", "gather")
    assert (game.next_deadline, "20:00" in game.pace) == (lock, True)
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    assert game.next_deadline == datetime(2027, 1, 8, 0, 30, tzinfo=UTC)


def test_the_heart_keeps_the_beat_that_is_due_and_a_mage_cannot_reset_it(cast):
    game = GameFactory(ruleset="elemental_oblivion", players=[cast.ada], now=MONDAY)
    do(game, "gm", "change_house_rules", house_rules={"beat_days": ["saturday"]}, now=MONDAY)
    for seat, pawns in (("s1", "FFFFWWWW"), ("gm", "AAAAEEEE")):
        do(game, seat, "join", pawns=pawns, now=MONDAY)
    do(game, "gm", "start", now=MONDAY)
    assert game.next_deadline.date() == date(2027, 1, 9)
    with pytest.raises(Refusal, match="may not correct"):
        do(game, "gm", "change_house_rules", house_rules={"beat_time": "10:00"}, now=MONDAY)


def test_fairy_flows_takes_new_house_rules_with_the_next_round(cast):
    game = GameFactory(ruleset="fairy_flows", now=MONDAY)
    do(game, "gm", "start", now=MONDAY)
    do(game, "gm", "open_scene", name="Glade", flow="What?", now=MONDAY)
    do(game, "gm", "change_house_rules", house_rules={"round_hours": 5}, now=MONDAY)
    assert game.next_deadline == MONDAY + timedelta(hours=48)
    do(game, "gm", "next_round", scene=1, now=MONDAY)
    assert game.next_deadline == MONDAY + timedelta(hours=5)
