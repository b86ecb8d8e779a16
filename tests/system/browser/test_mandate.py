from urllib.parse import urlsplit

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.crm_domains.conftest import ABLE, TRAITS
from tests.support.factories import GameFactory
from tests.support.games import do, url, view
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


def test_a_season_with_two_hidden_nations_is_run_from_the_desk_on_a_map(window, cast, tmp_path):
    game = GameFactory(ruleset="crm_domains", host=cast.host, players=[cast.ada])
    sheet = {"traits": TRAITS, "leader": {"name": "Ysolde", **ABLE}}
    do(game, "s1", "apply", name="Arden", backgrounds=2, **sheet)
    do(game, "gm", "approve", domain="Arden")
    for name in ("The Vale", "Karsk"):
        do(game, "gm", "create_domain", name=name, hidden=True, **sheet)
    do(game, "gm", "set_route", domain="Arden", partner="The Vale", ours=1, theirs=2, reason="r")
    do(game, "gm", "set_tribute", domain="Karsk", partner="Arden", talents=3, reason="r")
    do(game, "gm", "start")
    ada, host, desk = window(cast.ada), window(cast.host), url(game, "mandate/desk/")

    land = Image.new("RGB", (1600, 1000), "lightsteelblue")
    ImageDraw.Draw(land).ellipse((100, 100, 1500, 900), "darkseagreen")
    land.save(tmp_path / "map.png")
    host.goto(desk)
    follow(host, "Use your own map")
    host.get_by_label("A picture of your map").set_input_files(tmp_path / "map.png")
    press(host, "Upload the map")
    host.locator(".pin circle").first.drag_to(host.locator(".ground"))
    for key in ("Tab", "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowUp", "ArrowUp"):
        host.keyboard.press(key)
    host.get_by_label("Across").last.fill("80")
    host.get_by_label("Down").last.fill("30")
    look(host, "mandate-placing")
    press(host, "Save the places")
    places = [(each.place.across, each.place.down) for each in view(game).domains.values()]
    assert places == [(50, 50), (30, 39), (80, 30)]

    do(game, "s1", "create_hero", sheet={"name": "Wick", **ABLE})
    aim = {"effect": "damage", "attribute": "wits", "ability": "war", "text": "By night."}
    do(game, "s1", "intervene", hero="Wick", domain="Karsk", **aim)
    do(game, "s1", "order", domain="Arden", works=[{"kind": "change", "what": "Dam", "talents": 3}])
    host.goto(desk)
    visited = set()
    host.on("load", lambda page: visited.add(urlsplit(page.url).path))
    for name in ("The Vale", "Karsk"):
        follow(host, f"Plan {name}'s season")
        host.get_by_label("Work 1", exact=True).select_option(label="Improve Military")
        host.get_by_label("Talents").first.fill("9")
        expect(host.locator("#preview")).to_contain_text("Improve Military−9")
        look(host, "mandate-own-planner")
        press(host, "Seal the order")
    look(host, "mandate-rulings")
    host.get_by_label("Difficulty", exact=True).fill("1")
    host.get_by_label("Successes needed").fill("4")
    host.get_by_label("Allow").check()
    host.get_by_text("Reveal some of Karsk").click()
    host.get_by_label("Military", exact=True).last.check()
    press(host, "Lock and roll")
    look(host, "mandate-hidden-draft")
    assert visited == {desk}
    press(host, "Post the season")

    ada.goto(url(game))
    expect(ada.locator("#posts")).to_contain_text("More is now known of Karsk: Military 2")
    expect(ada.locator("#posts")).to_contain_text("The rest of its season is hidden.")
    expect(ada.locator("#posts")).not_to_contain_text("Improve Military")
    follow(ada, "Domains", exact=True)
    look(ada, "mandate-map")
    ada.get_by_role("link", name="Karsk on the map").press("Enter")
    expect(ada.get_by_text("Hidden from players: Power")).to_be_visible()
    look(ada, "mandate-hidden")

    ada.set_viewport_size({"width": 390, "height": 844})
    follow(ada, "Planner")
    ada.get_by_label("Work 1", exact=True).select_option(label="Improve Military")
    ada.get_by_label("Talents").first.fill("5")
    expect(ada.locator(".purse")).to_contain_text("17 Talents left")
    expect(ada.locator(".purse")).to_be_in_viewport()
