import pytest
from playwright.sync_api import expect

from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, url, view
from tests.system.browser.conftest import follow, look, press

pytestmark = pytest.mark.browser


def test_three_carry_a_rule_change_and_a_fourth_sees_only_the_minutes(window, cast, time_machine):
    players = [cast.ada, cast.ben, UserFactory(username="cy"), UserFactory(username="dee")]
    game = GameFactory(ruleset="elemental_oblivion", host=cast.host, players=players)
    ada, ben, cy, dee = pages = [window(user) for user in players]
    for page in pages:
        page.goto(url(game))
        follow(page, "Become a Mage")
        press(page, "Enter the World")
    look(dee, "oblivion-lobby")
    do(game, "gm", "start")

    follow(ada, "Meet", exact=True)
    follow(ada, "Call a Meeting")
    for name in ("ben", "cy"):
        ada.get_by_label(name).check()
    press(ada, "Send the call")
    for page in (ben, cy):
        follow(page, "Meet", exact=True)
        press(page, "Accept")
    for page in (ada, ben, cy):
        if "/threads/" not in page.url:  # the last to accept is there already
            follow(page, "Enter the room")

    ada.get_by_label("Your post").fill("Keep this from Dee.")
    press(ada, "Post")
    follow(ada, "Change or move a rule")
    look(ada, "oblivion-hierarchy")
    follow(ada, "Change numbers rule 39")
    ada.get_by_label("Cells moved").fill("10")
    press(ada, "Move it")
    expect(ben.locator("#posts")).to_contain_text("Keep this from Dee.", timeout=20_000)
    press(ben, "Back it")
    # Being done is refused from a page that has not yet shown the latest move.
    for page in (ada, cy):
        expect(page.locator("#board")).to_contain_text("ada and ben", timeout=20_000)
    expect(cy.locator("#board")).to_contain_text("Would pass", timeout=20_000)
    look(cy, "oblivion-room")
    assert dee.goto(url(game, "threads/meeting-1/")).status == 404
    # News that arrives in the middle of a press must not take the button from under it.
    cy.get_by_role("button", name="I am done").hover()
    cy.mouse.down()
    with cy.expect_response(lambda answer: "/news/" in answer.url and answer.status == 200):
        press(ada, "I am done")
    cy.wait_for_timeout(200)
    with cy.expect_navigation(timeout=5000):
        cy.mouse.up()
    press(ben, "I am done")
    assert [page.locator("[role=alert]").all_inner_texts() for page in (ada, ben, cy)] == [[]] * 3

    dee.goto(url(game))
    expect(dee.locator("#posts")).to_contain_text("Minutes of Meeting 1")
    expect(dee.locator("#posts")).to_contain_text("Change 8 to 10 in rule 39")
    expect(dee.locator("body")).not_to_contain_text("Keep this")

    def beat():
        game.refresh_from_db()
        time_machine.move_to(game.next_deadline)
        do(game, "gm", "chat", text="Time passes.")

    beat()
    for page, side in [(ada, "for"), (ben, "for"), (dee, "against")]:
        page.goto(url(game, "oblivion/proposals/"))
        press(page, f"Vote {side}")
    look(dee, "oblivion-votes")
    follow(dee, "World", exact=True)
    look(dee, "oblivion-world")
    beat()
    follow(dee, "Hierarchy", exact=True)
    expect(dee.locator("#rule-39")).to_contain_text("at most 10 cells")


def test_embers_are_proposed_passed_given_and_won_with_and_no_keeper(window, cast, time_machine):
    players = [cast.ada, cast.ben, UserFactory(username="cy")]
    game = GameFactory(ruleset="elemental_oblivion", host=cast.host, players=players)
    for seat in ("s1", "s2", "s3"):
        do(game, seat, "join", pawns="AAFFEEWW")
    do(game, "gm", "start")
    do(game, "s1", "call_meeting", invite=["s2"], hours=8)
    do(game, "s2", "accept_meeting", meeting=1)
    ada, ben = window(cast.ada), window(cast.ben)

    def beat():
        game.refresh_from_db()
        time_machine.move_to(game.state["due_at"])
        do(game, "s3", "chat", text="Time passes.")

    ada.goto(url(game, "threads/meeting-1/"))
    follow(ada, "Add a rule")
    ada.get_by_text("Start from a pattern").click()
    ada.get_by_label("Called").fill("Embers")
    press(ada, "Fill in the form")
    for number, kind, formula in ((3, "mana", "Embers"), (4, "wins", "Embers >= 12")):
        ada.locator(f'[name="clauses.{number}.kind"]').select_option(kind)
        ada.locator(f'[name="clauses.{number}.formula"]').fill(formula)
    expect(ada.locator("#preview")).to_contain_text("A Mage also wins if Embers ≥ 12.")
    expect(ada.locator("#preview")).to_contain_text("Embers57911")
    look(ada, "oblivion-builder")
    press(ada, "Move it")
    ben.goto(url(game, "threads/meeting-1/"))
    press(ben, "Back it")
    for page in (ben, ada):
        page.reload()
        press(page, "I am done")
    beat()
    for page in (ada, ben):
        page.goto(url(game, "oblivion/proposals/"))
        press(page, "Vote for")
    look(ben, "oblivion-mechanic-vote")
    beat()

    ben.goto(url(game))
    follow(ben, "Counters")
    ben.get_by_label("Target").select_option(label="ada")
    ben.get_by_label("Amount").fill("5")
    press(ben, "Give Embers")
    assert view(game).counters["Embers"] == {"s1": 10, "s2": 0, "s3": 5}
    beat()
    ben.reload()
    look(ben, "oblivion-counters")
    assert view(game).winners == ["s1"]
