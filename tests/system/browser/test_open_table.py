import pytest
from playwright.sync_api import expect

from tests.support.factories import GameFactory
from tests.support.games import do, url, view
from tests.system.browser.conftest import follow, look, press

pytestmark = pytest.mark.browser
PHONE = {"viewport": {"width": 390, "height": 844}}


def post(page, game, text):
    page.goto(url(game))
    page.get_by_label("Your post").fill(text)
    page.locator("#reply .actions button").first.click()
    page.wait_for_load_state()


def test_a_freeform_game_is_hosted_and_has_its_first_post_in_five_presses(window, cast):
    host = window(cast.host, **PHONE)
    host.goto("/")
    follow(host, "Host a game")
    follow(host, "Host Open Table")
    host.get_by_label("Title").fill("The salt road")
    look(host, "table-hosting")
    press(host, "Lay the table")
    follow(host, "Story", exact=True)
    host.get_by_label("Your post").fill("The road is white, and so is the sky.")
    press(host, "Post")
    expect(host.locator("#posts")).to_contain_text("The road is white")
    expect(host.locator(".game-head")).to_contain_text("Freeform")
    look(host, "table-freeform")


def test_a_three_round_fight_with_secret_foes_on_a_phone(window, cast):
    game = GameFactory(ruleset="open_table", host=cast.host, players=[cast.ada, cast.ben])
    host, ada = window(cast.host, **PHONE), window(cast.ada, **PHONE)
    do(game, "s2", "create_character", name="Osk")
    host.goto(url(game))
    follow(host, "Party", exact=True)
    follow(host, "Set up the sheet")
    host.get_by_text("Start from a pattern").click()
    host.get_by_label("Pattern").select_option("d20")
    press(host, "Fill in the form")
    press(host, "Save the sheet")
    for name in ("Troll", "Lurker"):
        follow(host, "Make a character")
        host.get_by_label("Name", exact=True).fill(name)
        press(host, "Make the character")
    ada.goto(url(game, "open-table/party/"))
    follow(ada, "Make a character")
    ada.get_by_label("Name", exact=True).fill("Mira")
    ada.get_by_label("About them").fill("Ferrywoman, *retired*.")
    press(ada, "Make the character")
    expect(ada.locator("main")).not_to_contain_text("Troll")
    follow(ada, "Mira")
    ada.get_by_label("Mira's STR", exact=True).fill("16")
    press(ada, "Save the changes")
    follow(host, "Troll")
    press(host, "Reveal")

    def hit(page, who, whom, amount):
        page.goto(url(game, "open-table/party/"))
        follow(page, who, exact=True)
        page.get_by_label("Target").first.select_option(label=whom)
        page.get_by_label("Amount").first.fill(str(amount))
        press(page, "Deal damage")

    for number in (1, 2, 3):
        host.goto(url(game, "open-table/round/"))
        host.get_by_label("What happens").fill(f"The troll swings, for time number {number}.")
        if number == 2:
            host.get_by_label("In a set order").check()
            host.get_by_label("Mira's place").fill("0")
            look(host, "table-round")
        press(host, "Open the round")
        hit(ada, "Mira", "Troll", 4)
        post(ada, game, "Mira swings the oar. [roll]1d20+STR mod[/roll]")
        assert view(game).owing == ["Osk"]
        if number == 2:
            look(ada, "table-story")
            follow(ada, "Party", exact=True)
            look(ada, "table-party")
        do(game, "s2", "speak", text="Osk holds the lamp.")
        hit(host, "Lurker", "Mira", 1)
        expect(host.locator("#status")).to_contain_text("It is your move.")
    ada.goto(url(game))
    for words in ("STR mod 3", "Troll's HP: 2 → 0.", "Mira's HP: 8 → 7."):
        expect(ada.locator("#posts")).to_contain_text(words)
    expect(ada.locator("body")).not_to_contain_text("Lurker")
    follow(ada, "Party", exact=True)
    follow(ada, "Mira", exact=True)
    look(ada, "table-character")
    host.goto(url(game, "open-table/counters/"))
    look(host, "table-counters")
