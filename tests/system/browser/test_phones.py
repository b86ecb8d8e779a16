"""What a player on a narrow phone has to be able to see and to reach."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.factories import GameFactory
from tests.support.games import do, url, voyage
from tests.system.browser.conftest import follow, look, press

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
PHONE = {"width": 360, "height": 740}


def test_the_strip_is_not_cut_and_no_tab_covers_another(window, cast):
    game, page = voyage(cast), window(cast.ada, viewport=PHONE)
    for number in range(15):
        do(game, "s2", "speak", text=f"Line {number}")
    page.goto(url(game))
    is_cut = "p => p.scrollWidth > p.clientWidth || p.scrollHeight > p.clientHeight + 1"
    assert [each.evaluate(is_cut) for each in page.locator("#status p").all()] == [False] * 3
    page.locator("#reply").scroll_into_view_if_needed()
    expect(page.locator(".owed-tab a")).to_be_visible()
    tabs = [each.bounding_box() for each in page.locator("[aria-label=Game] a:visible").all()]
    assert all(a["x"] + a["width"] <= b["x"] + 1 for a, b in combinations(tabs, 2))
    assert tabs[-1]["x"] + tabs[-1]["width"] <= PHONE["width"]


def test_a_threads_unread_count_leads_to_its_first_unread_post(window, cast):
    game, page = voyage(cast), window(cast.ada, viewport=PHONE)
    do(game, "s2", "start_thread", title="Plans", text="Read already")
    page.goto(url(game))
    follow(page, "Talk")
    follow(page, "Plans")
    for number in range(30):
        do(
            game,
            "s2",
            "chat",
            thread=game.threads.get(title="Plans").slug,
            text=f"Unread {number}.",
        )
    page.goto(url(game, "table/"))
    follow(page, "Talk")
    follow(page, "Plans")
    expect(page.get_by_text("Unread 0.")).to_be_in_viewport()


def test_a_missing_target_is_marked_at_its_own_field(window, cast):
    game = GameFactory(ruleset="fairy_flows", host=cast.host, players=[cast.ada])
    do(game, "s1", "create_character", name="Wisp", kind="watch_fey")
    do(game, "gm", "create_character", name="Princess", kind="mortal")
    do(game, "gm", "open_scene", name="The tower", flow="Stone?", cast=["Wisp", "Princess"])
    page = window(cast.ada, viewport=PHONE)
    page.goto(url(game))
    follow(page, "Post and act")
    page.get_by_label("Your post").fill("Down goes a thread.")
    page.get_by_label("Fast diode", exact=True).check()
    press(page, "Post as Wisp")
    look(page, "missing-target")
    expect(page.locator("[aria-invalid=true]")).to_be_visible()
    expect(page.get_by_label("Your post")).to_have_value("Down goes a thread.")


def test_a_gm_who_is_moving_in_frees_a_seat_and_sets_house_rules(window, cast):
    host, ada = window(cast.host, viewport=PHONE), window(cast.ada, viewport=PHONE)
    host.goto("/games/new/aglaia/")
    host.get_by_label("Title").fill("Old voyage")
    host.get_by_label("We are already playing").check()
    press(host, "Lay the table")
    for name in ("Ann", "Bo"):
        host.get_by_label("A player's name").fill(name)
        press(host, "Keep a seat")
    ada.goto(host.get_by_label("Bo: send them this link").input_value())
    press(ada, "This is my seat")
    follow(host, "house rules")
    host.locator("[name=house-lock_time]").fill("09:30")
    press(host, "Save")
    look(host, "moving-in-claimed")
    follow(host, "Wrong player?")
    look(host, "moving-in-free")
    press(host, "Free the seat")
    ada.goto(host.get_by_label("Ann: send them this link").input_value())
    press(ada, "This is my seat")
    host.reload()
    follow(host, "Add a creator for ada")
    host.get_by_label("Name", exact=True).fill("Sarn")
    press(host, "Save")
    follow(host, "Start the clock")
    look(host, "moving-in-start")
    press(host, "Start the clock")
    expect(host.locator("#status")).to_contain_text("09:30")
