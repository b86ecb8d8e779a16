"""Pages hold together with the most that a game can have, and with the least."""

import pytest

from tests.fifth.conftest import install  # noqa: F401
from tests.running.test_long_sheets import stocked, storage
from tests.support.games import do, url, voyage
from tests.system.browser.conftest import follow, look, press

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_long_sheet_and_a_deep_list_fit_a_phone(window, cast):
    game, page = stocked(cast, 103), window(cast.host)
    page.goto(url(game, "sheets/storage/?page=2"))
    page.locator("[name='lots.1.count']").fill("7")
    page.get_by_label("Reason").fill("Miscounted")
    press(page, "Show the effect")
    look(page, "long-sheet")
    press(page, "Confirm")
    assert storage(game)["ore 101"] == 7
    do(game, "s1", "speak", text="\n".join(f"{'  ' * n}- Level {n}" for n in range(20)))
    page.goto(url(game))
    look(page, "deep-list")


def test_a_ruleset_with_nothing_optional_looks_whole(install, window, cast):  # noqa: F811
    install("tests.fifth.tally")
    page = window(cast.host)
    page.goto("/games/new/tally/")
    page.get_by_label("Title").fill("Notches")
    press(page, "Lay the table")
    look(page, "tally-table")
    assert page.get_by_role("link", name="Correct a sheet").count() == 0
    follow(page, "Make a mark")
    press(page, "Make a mark")
    assert "Marks: 1" in page.locator("#status").inner_text()


def test_the_manual_fits_a_phone_and_large_text_keeps_the_strip_readable(window, cast):
    page = window(cast.ada, viewport={"width": 390, "height": 800})
    for slug in ("first-game", "running-a-game"):
        page.goto(f"/manual/{slug}/")
        look(page, f"manual-{slug}")
    page.goto(url(voyage(cast)))
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    asked, menu = (page.locator(each).first for each in (".owed p > span", ".masthead nav a"))
    assert asked.bounding_box()["width"] > 200
    assert menu.bounding_box()["height"] < 90  # one line
