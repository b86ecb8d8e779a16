from datetime import timedelta

import pytest

from apps.aglaia_crafting.rules.ruleset import Aglaia
from apps.engine.events import Refusal
from apps.games.models import Game
from apps.turns.models import Outage, Pulse
from tests.support.games import MONDAY, do, sweep, view, voyage

HOUR = timedelta(hours=1)
LOCK = MONDAY + 35 * HOUR


@pytest.fixture
def game(cast):
    game = voyage(cast, now=MONDAY)
    do(game, "s1", "gather", now=MONDAY)
    assert game.next_deadline == LOCK
    return game


def test_the_sweep_locks_then_posts_and_tells_people_in_their_own_time(game, cast, time_machine):
    time_machine.move_to(MONDAY)  # a time leaves out its year if that is the present one
    cast.host.timezone = "Asia/Tokyo"
    cast.host.save()
    sweep(game.wake_at)
    assert sweep(LOCK - timedelta(seconds=1)) == []
    assert sweep(LOCK + timedelta(seconds=2)) == [game.pk]
    assert "the site will at Wed 6 Jan, 17:00 JST" in cast.host.notices.last().text
    sweep(LOCK + 12 * HOUR + timedelta(seconds=2))
    assert (view(game).turn, game.next_deadline) == (2, LOCK + 24 * HOUR)
    assert "The turn is posted." in cast.ben.notices.last().text


def test_a_repeated_task_is_harmless(game):
    assert [sweep(LOCK + timedelta(seconds=3 * n)) for n in range(3)] == [[game.pk], [], []]
    assert game.entries.filter(move="lock").count() == 1


@pytest.mark.rules_fail
def test_one_games_failure_holds_up_no_other(game, cast, monkeypatch):
    other = voyage(cast, now=MONDAY)
    do(other, "s2", "gather", now=MONDAY)
    meet = Aglaia.meet_deadline

    def failing(self, state, name, context):
        return 1 / 0 if state.creators[0].order else meet(self, state, name, context)

    monkeypatch.setattr(Aglaia, "meet_deadline", failing)
    sweep(LOCK)
    assert (view(game).phase, game.failure) == ("orders", "ZeroDivisionError")
    assert view(other).phase == "locked"
    assert [sweep(LOCK + timedelta(seconds=n)) for n in (59, 60)] == [[], [game.pk]]

    monkeypatch.undo()
    sweep(LOCK + 72 * HOUR)
    assert (view(game).phase, game.failure) == ("locked", "")
    assert game.next_deadline == LOCK + 84 * HOUR


@pytest.mark.parametrize(("down", "given_back"), [(3, 3), (100, 24)])
def test_an_outage_gives_the_time_back(game, cast, down, given_back):
    recovery = LOCK + (down - 1) * HOUR
    sweep(recovery, last=LOCK - HOUR)
    assert (view(game).phase, game.next_deadline) == ("orders", recovery + given_back * HOUR)
    assert "site was down" in cast.ben.notices.last().text
    assert Outage.objects.count() == 1


def test_after_an_outage_later_deadlines_keep_their_calendar_times(game):
    sweep(LOCK + HOUR, last=LOCK - HOUR)
    sweep(LOCK + 3 * HOUR)
    sweep(LOCK + 15 * HOUR)
    assert (view(game).turn, game.next_deadline) == (2, LOCK + 48 * HOUR)


def test_a_gap_of_an_hour_is_no_outage(game):
    sweep(LOCK + HOUR / 2, last=LOCK - HOUR / 2)
    assert (view(game).phase, game.next_deadline) == ("locked", LOCK + 12 * HOUR)


def test_a_deadline_moves_once_and_an_outage_never_burns_two(game):
    sweep(LOCK + HOUR, last=LOCK - HOUR)
    sweep(LOCK + 200 * HOUR, last=LOCK + 2 * HOUR)
    assert (view(game).phase, game.next_deadline) == ("locked", LOCK + 212 * HOUR)


def test_a_player_who_beats_the_first_sweep_is_not_locked_out(game):
    Pulse.objects.create(pk=1, swept_at=LOCK - HOUR)
    do(game, "s2", "gather", now=LOCK + HOUR)
    sweep(LOCK + HOUR + timedelta(seconds=1), last=LOCK - HOUR)
    assert view(game).creators["s2"].order
    assert game.next_deadline == LOCK + 3 * HOUR


def test_a_pause_freezes_the_timer_however_many_moves_are_made_in_it(game):
    do(game, "gm", "pause", now=LOCK - 2 * HOUR)
    assert sweep(LOCK + 50 * HOUR) == []
    do(game, "s2", "gather", now=LOCK + 60 * HOUR)
    do(game, "s2", "chat", text="Back soon", now=LOCK + 70 * HOUR)
    do(game, "gm", "resume", now=LOCK + 100 * HOUR)
    assert game.next_deadline == LOCK + 102 * HOUR


def test_a_timer_started_in_a_pause_has_its_full_length_on_resuming(game):
    do(game, "gm", "pause", now=MONDAY)
    do(game, "gm", "roll_turn", now=MONDAY + 50 * HOUR)
    do(game, "gm", "resume", now=MONDAY + 100 * HOUR)
    assert game.next_deadline == MONDAY + 112 * HOUR


def test_a_gm_extends_a_deadline_and_a_player_cannot(game):
    with pytest.raises(Refusal, match="Only a GM"):
        do(game, "s1", "extend", hours=5, now=MONDAY)
    do(game, "gm", "extend", hours=5, now=MONDAY)
    assert game.next_deadline == LOCK + 5 * HOUR


@pytest.mark.parametrize("kind", [Game.Kind.PRACTICE, Game.Kind.EXAMPLE])
def test_tables_and_examples_are_never_swept(game, kind):
    Game.objects.update(kind=kind)
    assert sweep(LOCK + HOUR) == []
