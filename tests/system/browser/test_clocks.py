"""London's clocks go forward on 28 March 2027 and back on 31 October. New York's differ."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.games import sweep, url, voyage
from tests.system.browser.conftest import press

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def at(cast, time_machine):
    for user, zone in [(cast.host, "Europe/London"), (cast.ada, "America/New_York")]:
        user.timezone = zone
        user.save()

    def at(*when):
        time_machine.move_to(now := datetime(2027, *when, tzinfo=UTC))
        sweep(now)

    return at


def shows(page, game, text):
    page.goto(url(game))
    expect(page.locator("#status")).to_contain_text(text)


def test_a_deadline_keeps_its_hour_in_the_games_zone(at, window, cast):
    at(3, 26, 10)
    game, host, ada = voyage(cast, zone="Europe/London"), window(cast.host), window(cast.ada)
    shows(host, game, "Sat 27 Mar, 20:00 GMT")
    shows(ada, game, "Sat 27 Mar, 16:00 EDT")
    at(3, 27, 20, 30)
    shows(host, game, "Sun 28 Mar, 20:00 BST")
    shows(ada, game, "Sun 28 Mar, 15:00 EDT Orders lock: 22 h")


def test_a_pause_over_the_long_day_ends_as_shown_though_it_is_noticed_late(at, window, cast):
    at(10, 30, 0, 20)
    game = voyage(cast, zone="Europe/London", house_rules={"lock_time": "01:30"})
    host = window(cast.host)
    shows(host, game, "Sun 31 Oct, 01:30 BST")
    host.goto(url(game, "pause/"))
    for day in ("First day", "Last day"):
        host.get_by_label(day).fill("2027-10-31")
    press(host, "Pause the clock")
    shows(host, game, "Mon 1 Nov, 01:30 GMT")
    at(10, 30, 23, 5)
    at(11, 1, 0, 5)
    shows(host, game, "Mon 1 Nov, 01:30 GMT")
