import time
from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

import psycopg
import pytest
from django.db import connection
from django.utils import timezone

from apps.games.models import Entry, Game
from apps.notices.models import Letter
from apps.pages.page import GamePage
from apps.posts.models import Post
from apps.turns.models import Pulse
from apps.turns.scheduler import AT_A_TIME
from benchmarks.support import empty_database
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, url, view, voyage
from tests.support.site import Site, eventually
from tests.system.faults.browser import Person, at_once
from tests.system.faults.games import about_to_post, fall_due, posted_once

pytestmark = pytest.mark.faults


def turn_of(game):
    game.refresh_from_db()
    return GamePage(game, None).turn_mark


def test_two_beats_two_workers_and_the_gms_post_each_turn_once(site, cast):
    site.start("beat 1", "beat 2")
    games, host = [about_to_post(cast, seconds=600) for _ in range(12)], Person(site, cast.host)
    desk = {"do": "post", "seen": "1/True"}
    presses = [partial(host.send, url(g, "aglaia/desk/"), turn=turn_of(g), **desk) for g in games]
    for game in games:
        fall_due(game, "post_at", 0.3)
    at_once(presses[:6])
    assert posted_once(*games)


@contextmanager
def table_held(site, name):
    """A writer stops there, with the rest of its turn done but not committed."""
    with psycopg.connect(site.env["DATABASE_URL"]) as holder:
        holder.execute(f"LOCK TABLE {name} IN SHARE MODE")
        yield


def writers_stuck():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
            "AND wait_event_type = 'Lock' AND query ~ '^(INSERT INTO|UPDATE) \"notices_notice'"
        )
        return cursor.fetchone()[0]


def test_workers_killed_in_mid_turn_lose_nothing_and_double_nothing(site, cast):
    games = [about_to_post(cast) for _ in range(AT_A_TIME + 4)]  # some for each worker
    with table_held(site, "notices_notice"):
        site.start("beat 1")
        eventually(lambda: writers_stuck() >= 2)
        site.kill("worker 1", "worker 2")
    assert {view(game).turn for game in games} == {1}
    site.start("worker 1", "worker 2")
    assert posted_once(*games)
    eventually(lambda: not Letter.objects.exists())
    assert Counter(letter["To"] for letter in site.mail.letters) == {
        f"{name}@example.org": len(games) for name in ("host", "ada", "ben")
    }


def test_redis_is_flushed_and_dies_and_people_go_on_posting(site, cast):
    site.start("beat 1")
    first, ada = about_to_post(cast, seconds=1), Person(site, cast.ada)
    for _ in range(20):
        site.redis.flushall()
        time.sleep(0.1)
    assert posted_once(first)
    site.kill("redis")
    second = about_to_post(cast)
    assert not ada.send(url(first), text="Still here")
    assert not ada.send(url(first, "aglaia/order/"), action="gather", turn=turn_of(first))
    assert "do not match" in ada_signing_in(site)
    site.start("redis")
    assert posted_once(second)
    assert (
        Post.objects.filter(source="Still here").count(),
        bool(view(first).creators["s1"].order),
    ) == (1, True)


def ada_signing_in(site):
    stranger = Person(site, UserFactory())
    stranger.cookie = stranger.cookie.partition("; ")[2]
    return stranger.send("/accounts/login/", login="ada", password="wrong")


def test_mail_waits_for_its_server_and_then_goes_once(site, cast):
    site.mail.stop()
    site.start("beat 1")
    assert posted_once(about_to_post(cast))
    eventually(lambda: Letter.objects.filter(attempts__gt=0).count() == 3)
    site.mail.start()
    eventually(lambda: not Letter.objects.exists())
    assert sorted(letter["To"] for letter in site.mail.letters) == [
        f"{n}@example.org" for n in ("ada", "ben", "host")
    ]


def test_a_game_that_raises_is_flagged_and_the_rest_go_on(site, cast):
    broken, *rest = (about_to_post(cast) for _ in range(4))
    Game.objects.filter(pk=broken.pk).update(state={"phase": "nonsense"})
    site.start("beat 1")
    assert posted_once(*rest)
    eventually(lambda: Game.objects.filter(pk=broken.pk, failure="ValidationError").exists())
    assert site.get("/healthz") == "ok\n"


def test_an_order_that_races_the_lock_is_counted_or_handed_back(site, cast):
    site.start("beat 1")
    games, ben = [voyage(cast) for _ in range(12)], Person(site, cast.ben)
    orders = []
    for game in games:
        do(game, "s1", "gather")
        orders.append(
            partial(
                ben.send,
                url(game, "aglaia/order/"),
                action="gather",
                text="My tale",
                turn=turn_of(game),
            )
        )
    for number, game in enumerate(games):
        fall_due(game, "lock_at", seconds=number * number / 20 - 0.1)
    answers = at_once(orders)
    assert {bool(answer) for answer in answers} == {True, False}
    for game, answer in zip(games, answers, strict=True):
        told = Post.objects.filter(thread__game=game, source="My tale").count()
        counted = bool(view(game).creators["s2"].order)
        assert (told, counted, "My tale" in answer) == (
            (0, False, True) if answer else (1, True, False)
        )


def test_a_site_that_was_down_over_a_deadline_gives_the_time_back(site, cast):
    game = about_to_post(cast, seconds=-3600)
    Pulse.objects.update_or_create(pk=1, defaults={"swept_at": timezone.now() - timedelta(hours=3)})
    site.start("beat 1")
    eventually(lambda: Entry.objects.filter(game=game, move="outage").exists())
    assert view(game).turn == 1
    assert game.next_deadline - timezone.now() > timedelta(hours=2.9)


def test_the_clocks_change_and_a_late_start_keeps_its_first_turn(cast):
    """London's clocks go back on 31 October 2027, and show 01:30 twice."""
    rules, start = {"lock_time": "01:30"}, datetime(2027, 10, 30, 0, 20, tzinfo=UTC)
    game, locks = voyage(cast, now=start, zone="Europe/London", house_rules=rules), []
    for _ in range(2):
        locks.append(game.next_deadline)
        do(game, "gm", "chat", text="Later", now=game.next_deadline)
    assert locks == [
        datetime(2027, 10, 31, 0, 30, tzinfo=UTC),
        datetime(2027, 11, 1, 1, 30, tzinfo=UTC),
    ]


def test_fifty_claims_at_once_on_one_item_have_one_winner(site, cast):
    game = voyage(cast)
    people, claim = (
        [Person(site, user) for user in (cast.ada, cast.ben)],
        url(game, "aglaia/claim/"),
    )
    fields = {"item": "scrap", "count": "10", "turn": turn_of(game)}
    answers = at_once([partial(person.send, claim, **fields) for person in people * 25])
    assert answers.count("") == 1
    assert sorted(len(each.inventory) for each in view(game).creators.values()) == [0, 1]


def test_double_taps_on_the_last_seat_seat_one_person_once(site, cast):
    game = GameFactory(is_public=True, admission="open", seat_limit=1)
    taps = [
        partial(Person(site, user).send, url(game, "join/"), key=user.username)
        for user in (cast.ada, cast.ben)
    ]
    answers = at_once(taps * 2)
    assert (game.seats.count(), sum("This game is full" in each for each in answers)) == (2, 2)


def test_a_running_sqlite_site_is_backed_up_and_moves_to_postgresql(tmp_path):
    (tmp_path / "new").mkdir()
    old = Site(tmp_path)
    with old.serving(), empty_database() as database:
        game = old.game_about_to_post()
        eventually(lambda: "Sarn gathers" in old.get(game))
        assert old.run("backup", "site.zip").returncode == 0
        new = Site(tmp_path / "new", DATABASE_URL=database)
        assert new.run("restore", "../site.zip").returncode == 0
        assert "This site has data" in new.run("restore", "../site.zip").stderr
        with new.serving():
            assert "<mark>gathers</mark>" in new.get(f"{game}search/?q=gathering")
            assert new.run("backup", "again.zip").returncode == 0
    keys = {path.read_text() for path in tmp_path.glob("**/secret-key")}
    assert len(keys) == 1
