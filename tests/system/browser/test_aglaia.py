import pytest
from playwright.sync_api import expect

from apps.accounts.models import User
from tests.support.factories import GameFactory
from tests.support.games import do, url, view, voyage
from tests.system.browser.conftest import follow, look, press, sign_up

pytestmark = pytest.mark.browser


def test_a_gm_and_two_players_sign_up_and_play_two_turns(window):
    gm = window(timezone_id="Europe/Paris")
    gm.goto("/")
    look(gm, "welcome")
    follow(gm, "Sign up")
    look(gm, "sign-up")
    sign_up(gm, "host")
    assert User.objects.get().timezone == "Europe/Paris"
    follow(gm, "Host a game")
    follow(gm, "Host Aglaia")
    gm.get_by_label("Title").fill("Maiden voyage")
    gm.get_by_text("House rules and pace").click()
    look(gm, "new-game")
    press(gm, "Lay the table")
    look(gm, "table")
    invitation = gm.get_by_label("Invitation link").input_value()

    ada = window(viewport={"width": 390, "height": 800})
    ben = window(java_script_enabled=False)
    for page, name, creator, kind in [
        (ada, "ada", "Sarn", "Crafter"),
        (ben, "ben", "Moss", "Gatherer"),
    ]:
        page.goto(invitation)
        press(page, "Sign up to join")
        sign_up(page, name)
        page.get_by_label("Creator's name").fill(creator)
        page.get_by_label(kind).check()
        press(page, "Come aboard")
    follow(gm, "Desk", exact=True)
    press(gm, "Start the voyage")

    follow(ada, "Ship")
    ada.get_by_label("How many scrap").fill("10")
    press(ada, "Claim scrap")
    follow(ada, "Give an order")
    ada.get_by_role("radio", name="Gather").check()
    expect(ada.locator("#preview")).to_contain_text("20% to succeed")
    ada.get_by_role("radio", name="Craft").check()
    ada.get_by_label("What you are making").fill("tin whistle")
    ada.get_by_label("With which craft").fill("tinsmithing")
    ada.get_by_label("scrap").fill("4")
    expect(ada.locator("#preview")).to_contain_text("70% to succeed")
    expect(ada.locator("#preview")).to_contain_text("22 to 220")
    ada.get_by_label("Tell it as a story").fill("Sarn rolls the scrap *thin*.")
    look(ada, "order")
    press(ada, "Give the order")
    follow(ben, "Order", exact=True)
    press(ben, "Give the order")

    # The dice are real, so a modifier makes sure that there is a find to name.
    follow(gm, "Desk", exact=True)
    moss = gm.get_by_role("group", name="Moss")
    moss.get_by_text("Set a modifier").click()
    moss.get_by_label("Modifier").fill("+100")
    look(gm, "desk")
    press(gm, "Lock and roll")
    gm.get_by_label("Name the find").fill("amber")
    gm.get_by_label("Story").fill("A thin note crosses the water.")
    look(gm, "draft")
    press(gm, "Post the turn")
    follow(ben, "Sheet")
    expect(ben.locator(".slots")).to_contain_text("amber")

    follow(ben, "Give an order")
    ben.get_by_role("radio", name="Trade").check()
    ben.get_by_label("amber").fill("1")
    press(ben, "Give the order")
    follow(ada, "Order", exact=True)
    ada.get_by_role("radio", name="Gather").check()
    press(ada, "Give the order")
    follow(gm, "Desk", exact=True)
    press(gm, "Lock and roll")
    press(gm, "Post the turn")

    ada.reload()
    expect(ada.locator("#status")).to_contain_text("turn 3")
    for words in ("Sarn crafts tin whistle", "A thin note crosses the water.", "Moss trades amber"):
        expect(ada.locator("#posts")).to_contain_text(words)
    ada.get_by_text("Working").first.click()
    look(ada, "story")
    for tab in ("Sheet", "Ship", "Rolls"):
        if tab == "Rolls":
            ada.locator(".more > summary").click()
        follow(ada, tab, exact=True)
        look(ada, tab.lower())
    ada.goto("/")
    look(ada, "front")


def test_an_open_page_picks_up_posts_and_keeps_its_scroll_and_reply(window, cast):
    game = voyage(cast)
    for number in range(15):
        do(game, "s2", "speak", text=f"Line {number}")
    page = window(cast.ada)
    page.goto(url(game))
    page.get_by_label("Your post").fill("Half a repl")
    page.get_by_label("Your post").blur()
    page.evaluate("scrollTo(0, 400)")
    do(game, "s2", "gather", text="Something new")
    expect(page.locator("#posts")).to_contain_text("Something new", timeout=20_000)
    expect(page.locator("#status")).to_contain_text("1 of 2 in")
    expect(page.locator("#board")).to_contain_text("Will gather")
    expect(page.get_by_label("Your post")).to_have_value("Half a repl")
    assert page.evaluate("scrollY") == 400


def test_a_cycle_is_played_with_other_figures_and_the_gms_own_worlds(window, cast):
    game = GameFactory(host=cast.host, players=[cast.ada])
    host, ada = window(cast.host), window(cast.ada)
    host.goto(url(game, "house-rules/"))
    host.get_by_text("The rules' figures").click()
    figures = {"Worlds in a cycle": 2, "Turns at each world": 1, "Slots in an inventory": 4}
    figures |= {"Highest critical failure": -100, "Highest failure": -99}
    for label, figure in figures.items():
        host.get_by_label(label).fill(str(figure))
    look(host, "aglaia-figures")
    press(host, "Announce the change")
    for number, name in enumerate(("Saltmarsh", "Glassreach"), start=1):
        host.goto(url(game, f"aglaia/worlds/{number}/"))
        host.get_by_label("Name", exact=True).fill(name)
        for box in host.locator('[name^="finds_"]').all():
            box.fill(f"{name} reed")
        look(host, "aglaia-world")
        press(host, "Save")
    do(game, "s1", "create_creator", name="Sarn", type="gatherer")
    do(game, "gm", "start")
    for _ in range(2):
        do(game, "s1", "gather")
        host.goto(url(game, "aglaia/desk/"))
        press(host, "Lock and roll")
        press(host, "Post the turn")
    ada.goto(url(game))
    for words in ("Saltmarsh reed", "Glassreach reed"):
        expect(ada.locator("#posts")).to_contain_text(words)
    assert view(game).phase == "ended"
    follow(ada, "Ship", exact=True)
    look(ada, "aglaia-own-cycle")
