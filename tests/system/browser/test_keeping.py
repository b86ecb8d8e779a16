import pytest
from playwright.sync_api import expect

from tests.support.factories import GameFactory
from tests.support.games import do, url
from tests.system.browser.conftest import follow, press

pytestmark = pytest.mark.browser


def test_a_form_is_kept_through_a_refusal_but_not_over_a_change_or_a_success(window, cast):
    game = GameFactory(ruleset="crm_domains", host=cast.host, players=[cast.ada])
    do(game, "s1", "apply", name="Arden", leader={"name": "Ysolde"})
    do(game, "gm", "approve", domain="Arden")
    do(game, "gm", "start")
    ada = window(cast.ada)
    words, talents = ada.get_by_label("A few words"), ada.get_by_label("Talents").first

    def look_away():
        follow(ada, "Domains", exact=True)
        follow(ada, "Planner")

    ada.goto(url(game, "mandate/domains/1/planner/"))
    ada.get_by_label("Work 1", exact=True).select_option(label="Improve Military")
    talents.fill("90")
    words.fill("To arms")
    press(ada, "Seal the order")
    talents.fill("2")
    look_away()
    expect(words).to_have_value("To arms")
    expect(ada.locator("#preview")).to_contain_text("3 Talents left")

    do(game, "s1", "order", domain="Arden", text="From another tab")
    look_away()
    expect(ada.get_by_text("You had written: “To arms”")).to_be_visible()
    expect(words).to_have_value("From another tab")

    words.fill("Second thoughts")
    look_away()
    press(ada, "Start again")
    expect(words).to_have_value("From another tab")
    words.fill("Final")
    press(ada, "Seal the order")
    look_away()
    expect(words).to_have_value("Final")
    expect(ada.get_by_text("you left")).to_have_count(0)
