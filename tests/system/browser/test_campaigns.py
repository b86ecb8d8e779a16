import re

import pytest
from playwright.sync_api import expect

from apps.games.models import Game
from tests.crm_domains.conftest import ABLE, FIGHT, TRAITS, improve
from tests.support.factories import GameFactory
from tests.support.games import do, url, view, voyage
from tests.system.browser.conftest import follow, look, press

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_an_aglaia_game_is_moved_in_at_world_six_and_plays_on(cast, window):
    gm, ada = window(cast.host), window(cast.ada)
    gm.goto("/games/new/aglaia/")
    gm.get_by_label("Title").fill("From the old forum")
    gm.get_by_label("We are already playing").check()
    press(gm, "Lay the table")
    gm.get_by_label("A player's name").fill("Ada")
    press(gm, "Keep a seat")
    follow(gm, "Edit the calendar")
    gm.get_by_label("World", exact=True).fill("6")
    press(gm, "Save")
    follow(gm, "Add a creator for Ada")
    gm.get_by_label("Name").fill("Sarn")
    gm.get_by_label("Influence to spend").fill("1,250")
    lot = gm.get_by_role("group", name="Pack, row 1")
    for label, typed in {"Item": "Star iron", "Units": "8", "Base influence": "40"}.items():
        lot.get_by_label(label, exact=True).fill(typed)
    look(gm, "sheet-form")
    press(gm, "Save")
    look(gm, "moving-in")
    ada.goto(gm.get_by_label("send them this link").input_value())
    look(ada, "claim")
    press(ada, "This is my seat")
    gm.reload()
    follow(gm, "Start the clock")
    press(gm, "Start the clock")
    ada.reload()
    follow(ada, "Give an order")
    press(ada, "Give the order")
    gm.goto(url(Game.objects.get(), "aglaia/desk/"))
    press(gm, "Lock and roll")
    press(gm, "Post the turn")
    expect(gm.locator("#status")).to_contain_text(re.compile("World 6: .*, turn 2"))


def test_a_season_is_reopened_and_reposted_with_the_same_dice(cast, window):
    game = GameFactory(host=cast.host, players=[cast.ada], ruleset="crm_domains")
    do(
        game,
        "s1",
        "apply",
        name="Arden",
        backgrounds=2,
        traits=TRAITS,
        leader={"name": "Lord", **ABLE},
    )
    do(game, "gm", "approve", domain="Arden")
    do(game, "gm", "start")
    order = {"domain": "Arden", "works": [improve("quality", 6)]}
    do(game, "s1", "order", leader=FIGHT, **order)
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn", text="A hard winter.")
    dice = list(game.rolls.order_by("number").values_list("faces", flat=True))
    do(game, "s1", "order", domain="Arden", works=[improve("military", 2)])
    gm = window(cast.host)
    gm.goto(url(game, "mandate/desk/"))
    follow(gm, "Reopen the last season")
    gm.get_by_label("Reason").fill("The fight was harder than I ruled.")
    look(gm, "reopen")
    press(gm, "Reopen the last season")
    gm.locator("details:has([name$=harder1]) > summary").click()
    gm.get_by_label("Difficulty added").fill("1")
    press(gm, "Save for the post")
    look(gm, "reopened")
    press(gm, "Post the season")
    first, second = gm.locator(".chapter").all()
    expect(first).to_contain_text("Void")
    expect(second).to_contain_text("difficulty +1")
    expect(second).to_contain_text("A hard winter.")
    assert list(game.rolls.order_by("number").values_list("faces", flat=True)) == dice
    assert view(game, "s1").domains["Arden"].order.works[0].trait == "military"


def test_a_seat_changes_hands_without_its_private_posts(cast, window):
    game, gm, heir = voyage(cast), window(cast.host), window(cast.outsider)
    do(game, "s2", "speak", text="Good morning. [private=Sarn]The key is under the mat.[/private]")
    do(game, "s1", "start_thread", title="Our plot", text="Tonight.", readers=["s2"])
    do(game, "s1", "leave")
    gm.goto("/")
    follow(gm, "Decide")
    gm.get_by_label("Hand them over").check()
    look(gm, "settle")
    press(gm, "Do it")
    look(gm, "table")
    heir.goto(gm.get_by_label("The link that takes this seat").input_value())
    press(heir, "This is my seat")
    expect(heir.get_by_role("button", name="Post as Sarn")).to_be_visible()
    expect(heir.locator("#posts")).to_contain_text("Good morning.")
    expect(heir.locator("main")).not_to_contain_text("under the mat")
    heir.goto(url(game, "threads/talk/"))
    expect(heir.locator("main")).not_to_contain_text("Our plot")
