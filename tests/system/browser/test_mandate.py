import pytest
from playwright.sync_api import expect

from tests.support.factories import GameFactory
from tests.support.games import url
from tests.system.browser.conftest import follow, look, press

pytestmark = pytest.mark.browser


def test_apply_approve_in_the_admin_order_and_read_the_report(window, cast):
    game = GameFactory(ruleset="crm_domains", host=cast.host, players=[cast.ada])
    GameFactory(ruleset="crm_domains", host=cast.outsider)
    ada, host, other = (window(user) for user in (cast.ada, cast.host, cast.outsider))
    ada.goto(url(game))
    follow(ada, "Found a Domain")
    ada.get_by_label("The Domain's name").fill("Arden")
    ada.get_by_label("Leader's name").fill("Ysolde")
    for trait in ("Power", "Magnitude"):
        ada.get_by_label(trait, exact=True).fill("2")
    expect(ada.locator("#preview")).to_contain_text("1 of 3 points left")
    look(ada, "mandate-founding")
    press(ada, "Send the application")

    host.goto(url(game, "mandate/desk/"))
    follow(host, "Domain applications")
    follow(host, "Arden")
    assert other.goto(host.url).status == 404
    host.get_by_label("Quality").fill("3")
    look(host, "mandate-admin")
    press(host, "Approve")
    host.goto(url(game, "mandate/desk/"))
    press(host, "Start the first season")

    ada.goto(url(game))
    follow(ada, "Open the planner")
    ada.get_by_label("Work 1", exact=True).select_option(label="Improve Military")
    ada.get_by_label("Talents").first.fill("1")
    expect(ada.locator("#preview")).to_contain_text("Improve Military 28.0%")
    look(ada, "mandate-planner")
    press(ada, "Seal the order")

    host.goto(url(game, "mandate/desk/"))
    press(host, "Lock and roll")
    look(host, "mandate-desk")
    press(host, "Post the season")
    follow(ada, "Story", exact=True)
    expect(ada.locator("#posts")).to_contain_text("The report of season 1")
    expect(ada.locator("#posts")).to_contain_text("Improve Military:")
    follow(ada, "Domains", exact=True)
    follow(ada, "Arden")
    look(ada, "mandate-domain")
