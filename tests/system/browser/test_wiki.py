import pytest
from playwright.sync_api import expect

from tests.support.games import do, url, voyage
from tests.system.browser.conftest import follow, look, press

pytestmark = pytest.mark.browser


def test_from_a_refusal_to_its_rule_then_an_edit_a_conflict_and_a_revert(window, cast):
    game = voyage(cast)
    ada, ben = window(cast.ada), window(cast.ben)
    ada.goto(url(game, "aglaia/order/"))
    ada.get_by_role("radio", name="Trade").check()
    press(ada, "Give the order")
    with ada.expect_popup() as popup:
        ada.get_by_role("alert").get_by_role("link", name="Read the rule").click()
    rules = popup.value
    expect(rules.locator(":target")).to_have_text("Trading")
    expect(rules.locator(":target")).to_be_in_viewport()
    look(rules, "rules")

    do(game, "s1", "speak", text="See the [[Price list]].")
    ada.goto(url(game))
    follow(ada, "Price list")
    ada.get_by_label("Text").fill("## Rope\nIt costs 10.\n\n## Oil\nIt costs 4.\n\n## [[Salt]]")
    press(ada, "Preview")
    expect(ada.get_by_role("heading", name="Rope")).to_be_visible()
    press(ada, "Save")
    look(ada, "wiki-page")

    ben.goto(ada.url)
    for page in (ada, ben):
        follow(page, "Edit")
    for page, price in [(ada, "12"), (ben, "20")]:
        text = page.get_by_label("Text")
        text.fill(text.input_value().replace("10", price))
        press(page, "Save")
    expect(ben.locator(".clash .diff")).to_have_text(["It costs 12.", "It costs 20."])
    look(ben, "wiki-conflict")
    ben.get_by_label("Keep mine").check()
    press(ben, "Save with these choices")
    expect(ben.locator("article")).to_contain_text("It costs 20.")

    follow(ada, "History")
    follow(ada, "Changes 2")
    expect(ada.locator(".diff ins")).to_have_text("12")
    look(ada, "wiki-diff")
    follow(ada, "Restore this version")
    press(ada, "Restore")
    expect(ada.locator("article")).to_contain_text("It costs 12.")
