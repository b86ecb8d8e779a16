import pytest
from playwright.sync_api import expect

from tests.support.factories import GameFactory
from tests.support.games import do, url
from tests.system.browser.conftest import follow, press

pytestmark = pytest.mark.browser


def mandate(cast):
    game = GameFactory(ruleset="crm_domains", host=cast.host, players=[cast.ada])
    do(game, "s1", "apply", name="Arden", leader={"name": "Ysolde"})
    do(game, "gm", "approve", domain="Arden")
    do(game, "gm", "start")
    return game


def test_a_form_is_kept_through_a_refusal_but_not_over_a_change_or_a_success(window, cast):
    game = mandate(cast)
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


@pytest.fixture
def nomic(cast):
    game = GameFactory(ruleset="elemental_oblivion", host=cast.host, players=[cast.ada, cast.ben])
    for seat in ("s1", "s2"):
        do(game, seat, "join", pawns="AAEEFFWW")
    do(game, "gm", "start")
    return game


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("", "Post"),
        ("oblivion/claim/", "Make"),
        ("threads/new/", "Start"),
        ("wiki/new/?title=Tower", "Save"),
        ("settings/", "Save"),
    ],
)
def test_words_outlast_a_reload_back_a_network_cut_and_a_second_tab(
    window, cast, nomic, path, button
):
    page, words = window(cast.host), "Seven owls sat"
    page.goto(url(nomic, path))
    box = page.locator("main textarea[name]").first
    send = box.locator("xpath=ancestor::form").get_by_role("button", name=button).first
    for line in page.locator("main input[name=title]").all():
        line.fill("Owls")
    box.fill(words)
    page.reload()
    expect(box).to_have_value(words)
    page.goto("/")
    page.go_back()
    expect(box).to_have_value(words)

    second = page.context.new_page()
    second.goto(url(nomic, path))
    expect(second.locator("main textarea[name]").first).to_have_value(words)
    second.close()

    box.fill(words := "Eight owls sat")
    page.route("**/*", lambda route: route.abort())
    send.click()
    # The box for a post stays put if it has noticed the cut. Any other form leaves the page.
    expect(page.locator("body.neterror").or_(page.get_by_text("Not saved"))).to_be_attached()
    page.unroute("**/*")
    page.goto(url(nomic, path))
    expect(box).to_have_value(words)

    with page.expect_navigation():
        send.click()
    assert "owls" not in page.evaluate("JSON.stringify(localStorage)")


def test_signing_out_leaves_no_words_in_the_browser(window, cast, nomic):
    page = window(cast.ada)
    page.goto(url(nomic, "wiki/new/?title=Tower"))
    page.locator("main textarea[name]").first.fill("A secret stair")
    assert page.evaluate("localStorage.length") == 1
    page.goto("/accounts/logout/")
    page.locator("main").get_by_role("button", name="Sign out").click()
    page.wait_for_load_state()
    assert page.evaluate("localStorage.length") == 0


def test_a_preview_says_when_it_is_out_of_date(window, cast):
    ada = window(cast.ada)
    ada.goto(url(mandate(cast), "mandate/domains/1/planner/"))
    ada.get_by_label("Work 1", exact=True).select_option(label="Improve Military")
    ada.context.set_offline(True)
    ada.get_by_label("Talents").first.fill("2")
    expect(ada.locator("#stale")).to_be_visible()
    ada.context.set_offline(False)
    ada.get_by_label("Talents").first.fill("1")
    expect(ada.locator("#preview")).to_contain_text("4 Talents left")
    expect(ada.locator("#stale")).to_be_hidden()
