from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, seen, url, view, voyage


@pytest.fixture
def game(cast):
    game = voyage(cast, is_public=True)
    do(game, "gm", "grant_item", to="s1", name="rock", count=1500, influence=2, reason="r")
    return game


@pytest.fixture
def desk(game, cast, visit):
    return lambda: visit(cast.host).open(url(game, "aglaia/desk/"))


@pytest.fixture
def order_form(game, cast, visit):
    return visit(cast.ada).open(url(game, "aglaia/order/"))


def test_an_order_as_people_type_it(game, order_form):
    typed = {
        "action": "craft",
        "item": "  Stone   axe ",
        "skill": "knapping",
        "goods:rock": " 1,000",
    }
    page = order_form.press("Give the order", typed, text="*Tap* tap.")
    assert "Sarn will craft Stone axe from 1,000 × rock, by knapping." in page.text
    assert "<em>Tap</em> tap." in page.html


@pytest.mark.parametrize(
    ("count", "cause"),
    [("1.5", "whole number"), ("-1", "least allowed is 0"), ("2000", "only 1,500 × rock")],
)
def test_a_refused_order_names_the_cause_and_keeps_the_text(game, order_form, count, cause):
    page = order_form.press("Give the order", {"goods:rock": count}, action="trade", text="My tale")
    assert cause in page.errors
    assert (page.value("text"), page.value("goods:rock")) == ("My tale", count)
    assert view(game).creators["s1"].order is None


def test_an_item_given_away_in_another_tab_is_refused_not_skipped(game, cast, visit):
    do(game, "s1", "claim", item="scrap")
    form = visit(cast.ada).open(url(game, "aglaia/order/"))
    do(game, "s1", "give", item="scrap", to="s2")
    page = form.press("Give the order", {"goods:rock": "1", "goods:scrap": "1"}, action="trade")
    assert "no scrap in Sarn's inventory" in page.errors


def test_a_stale_order_is_not_filed_under_the_next_turn(game, order_form):
    do(game, "s2", "gather")
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    page = order_form.press("Check the odds", text="For turn one").press("Give the order")
    assert "moved on" in page.errors
    assert view(game).creators["s1"].order is None
    page.press("Give the order")
    assert seen(game)["creators"]["s1"]["order"]["text"] == "For turn one"


def test_an_order_that_misses_the_lock_keeps_its_text(game, order_form, time_machine):
    do(game, "s2", "gather")
    time_machine.move_to(game.next_deadline + timedelta(seconds=1))
    page = order_form.press("Give the order", text="Just in time?")
    assert "Orders are locked" in page.errors
    assert page.value("text") == "Just in time?"
    assert view(game).phase == "locked"


def test_checking_the_odds_draws_no_dice_and_gives_no_order(game, order_form):
    entries = game.last_entry
    page = order_form.press("Check the odds", search="gold")
    game.refresh_from_db()
    assert "40% to succeed" in page.text
    assert (game.last_roll, game.last_entry) == (0, entries)


def test_a_double_tap_claims_once_and_the_loser_learns_who_won(game, cast, visit):
    ada, ben = (visit(user).open(url(game, "aglaia/ship/")) for user in (cast.ada, cast.ben))
    ada.press("Claim scrap", count="4")
    assert "already been sent" in ada.press("Claim scrap", count="4").text
    assert view(game).creators["s1"].inventory["scrap"].count == 4
    assert "Sarn claimed scrap first. Only 6 left." in ben.press("Claim scrap", count="7").errors


def test_sub_actions_from_the_sheet(game, cast, visit):
    do(game, "gm", "correct", creator="s1", influence=500, reason="r")
    sheet = visit(cast.ada).open(url(game)).click("Sheet")
    sheet.click("Give rock").press("Give", to="s2", count="1")
    sheet.click("Stow rock").press("Stow", count="2")
    sheet.click("Drop rock").press("Drop", count="3")
    sheet.click("Buy craft").press("Buy", levels="2")
    seen = view(game)
    holds = (seen.creators["s1"].inventory, seen.creators["s2"].inventory, seen.storage)
    assert [hold["rock"].count for hold in holds] == [1494, 1, 2]
    assert seen.creators["s1"].equipment["craft"] == 2


def test_a_turn_takes_the_gm_two_clicks(game, desk):
    do(game, "s1", "gather")
    page = desk().press("Lock and roll").press("Post the turn")
    assert "Sarn gathers" in page.text
    assert view(game).turn == 2


def test_the_draft_is_named_amended_and_posted(game, desk):
    do(game, "s1", "gather")
    do(game, "s2", "gather")
    do(game, "gm", "roll_turn", dice=[70, 5, 9, 3])
    typed = {"s1.name": "amber", "s1.modifier": "−5", "s2.put_out": "on", "story": "Thunder."}
    page = desk().press("Post the turn", typed)
    assert "Not posted yet" in page.text
    assert "Success (65)" in page.text
    assert "Thunder." in page.press("Post the turn").text
    assert view(game).creators["s1"].inventory["amber"].count == 4
    assert view(game).creators["s2"].out


def test_returning_an_order_holds_back_the_roll(game, desk, cast):
    do(game, "s1", "gather")
    do(game, "s2", "gather")
    page = desk().press("Lock and roll", {"s1.returned": "Rule 2", "s2.modifier": "+10"})
    assert "Not rolled yet" in page.text
    assert view(game).creators["s2"].order.modifier == 10
    assert cast.ada.notices.last().link == url(game, "aglaia/order/")


def test_the_gm_does_not_rule_on_an_order_that_changed_unseen(game, desk):
    do(game, "s1", "gather")
    page = desk()
    do(game, "s1", "gather", search="gold")
    page = page.press("Lock and roll", {"s1.modifier": "20", "story": "Kept"})
    assert "order came in or changed" in page.errors
    assert (page.value("story"), view(game).phase) == ("Kept", "orders")


def test_two_gms_lose_none_of_each_others_work(game, desk):
    do(game, "s1", "gather")
    first, second, third = desk(), desk(), desk()
    first.press("Save", {"s1.modifier": "10", "story": "Mine"})
    second.press("Save")
    assert (view(game).creators["s1"].order.modifier, view(game, "gm").story) == (10, "Mine")
    page = third.press("Save", story="Yours")
    assert "replaces it: Mine" in page.errors
    page.press("Save")
    assert view(game, "gm").story == "Yours"


def test_a_story_overtaken_by_the_sites_own_post_is_kept(game, desk, time_machine):
    do(game, "s1", "gather")
    page = desk().press("Lock and roll")
    time_machine.move_to(timezone.now() + timedelta(hours=12, seconds=5))
    page = page.press("Post the turn", story="Too late")
    assert "moved on" in page.errors
    assert (page.value("story"), view(game).turn) == ("Too late", 2)


def test_no_page_shows_a_player_the_draft(game, cast, visit):
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn", dice=[77, 5, 9])
    do(game, "gm", "name_find", creator="s1", name="xyzzy")
    do(game, "gm", "draft_story", text="xyzzy")
    assert "Sarn: quality" in visit(cast.host).open(url(game, "rolls/")).text
    for user in (cast.ada, cast.outsider, None):
        for tail in (
            "",
            "rolls/",
            "journal/",
            "aglaia/desk/",
            "aglaia/ship/",
            "threads/story/news/",
        ):
            html = visit(user).open(url(game, tail)).html
            assert not any(word in html for word in ("xyzzy", "Sarn: ", "Roll 1", "Success ("))
    do(game, "gm", "post_turn")
    assert "Sarn: quality" in visit().open(url(game, "rolls/")).text


def test_correcting_a_sheet_leaves_alone_what_changed_meanwhile(game, cast, visit):
    do(game, "gm", "correct", creator="s1", influence=300, reason="r")
    form = visit(cast.host).open(url(game, "aglaia/creators/s1/")).click("Correct the sheet")
    do(game, "s1", "buy_equipment", action="craft")
    form.correct({"xp:trade": "250"}, new_skill="brewing", new_xp="100", reason="r")
    sarn = view(game).creators["s1"]
    assert (sarn.influence, sarn.equipment["craft"]) == (50, 1)
    assert (sarn.skills["trade"].level, sarn.skills["brewing"].level) == (2, 1)


def test_the_gms_other_forms(game, cast, visit):
    do(game, "gm", "correct", creator="s1", xp={"beer": 5}, reason="r")
    ship = visit(cast.host).open(url(game, "aglaia/ship/"))
    ship.click("Edit").press("Save", name="Home", difficulty="25")
    ship.click("Add an item").correct(name="kite", influence="5", reason="r")
    sheet = ship.click("Sarn")
    sheet.click("Record damage").correct(amount="7", reason="r")
    sheet.click("Remove an item").correct(reason="r")
    sheet.click("Rename or merge").correct(to="brewing", reason="r")
    seen, sarn = view(game), view(game).creators["s1"]
    assert (seen.here.name, seen.here.difficulty, "kite" in seen.storage) == ("Home", 25, True)
    assert (sarn.influence, sarn.inventory, sarn.skills["brewing"].xp) == (-7, {}, 5)


def test_a_cycle_ends_and_the_next_starts_from_the_desk(game, desk, visit):
    for _ in range(30):
        do(game, "s1", "gather")
        do(game, "gm", "roll_turn")
        do(game, "gm", "post_turn")
    assert "Cycle 1 is over." in visit().open(url(game)).text
    assert len(visit().open(url(game, "aglaia/ship/")).soup.select(".figures tr")) == 32
    assert "Cycle 2 begins." in desk().press("Start cycle 2").text


def test_house_rules_chosen_at_creation_take_effect(cast, visit):
    form = visit(cast.host).open("/games/new/aglaia/")
    rules = {
        "house-lock_time": "07:15",
        "house-lock_days": ["monday"],
        "house-post_after_hours": "",
    }
    page = form.press("Lay the table", rules, title="Slow boat", timezone="Asia/Tokyo")
    assert "Orders lock at 07:15 on Mondays (Asia/Tokyo)" in page.text
    assert "never posts a turn by itself" in page.text


def test_a_playing_gm_is_labelled(db, visit):
    host = UserFactory()
    game = GameFactory(host=host)
    page = visit(host).open(url(game, "aglaia/ship/")).click("make a creator of your own")
    page = page.press("Come aboard", name="Boss", type="trader", text="Hello.")
    assert "Boss GM, also playing" in page.text


def test_a_refused_desk_shows_the_modifier_that_will_be_rolled(game, desk):
    do(game, "s1", "gather", search="gold")
    page = desk().press("Save", {"s1.modifier": "-20"})
    do(game, "s1", "gather", search="tin")
    assert page.press("Lock and roll").value("s1.modifier") == ""
    page = page.press("Lock and roll", {"s1.modifier": "-15"})
    page.press("Lock and roll")
    assert view(game, "gm").draft["s1"].modifier == -15


def test_the_desk_asks_for_a_reason_and_hands_back_one_that_came_too_late(game, desk):
    do(game, "s1", "gather")
    page = desk()
    assert "Say why" in page.press("Send back").errors
    page.press("Lock and roll")
    assert not page.press("Lock and roll").errors
    assert "Too big" in page.press("Send back", {"s1.returned": "Too big"}).errors


def test_a_rewind_keeps_the_story_that_the_gm_was_writing(game):
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn")
    roll = game.last_entry
    do(game, "gm", "draft_story", text="Thunder.")
    do(game, "gm", "rewind", before=roll, reason="r")
    assert view(game, "gm").story == "Thunder."


def test_fields_of_another_action_are_ignored(game, order_form):
    assert not order_form.press("Give the order", {"goods:rock": "all"}, action="gather").errors


@pytest.mark.parametrize("craft", ["items", "craft"])
def test_a_craft_may_have_any_name(game, cast, visit, craft):
    do(game, "gm", "correct", creator="s1", xp={craft: 5}, reason="r")
    sheet = visit(cast.host).open(url(game, "aglaia/creators/s1/"))
    assert f"{craft.title()} level 0" in sheet.text
    assert sheet.click("Rename or merge").value("skill") == craft


def test_a_story_refused_as_stale_stays_out_of_the_next_turn(cast, visit):
    game, host = voyage(cast), visit(cast.host)
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn")
    stale = host.open(url(game, "aglaia/desk/"))
    do(game, "gm", "post_turn")
    assert "moved on" in stale.press("Post the turn", story="Of turn one").errors
    assert host.open(url(game, "aglaia/desk/")).value("story") == ""
    assert "Of turn one" in host.open(url(game, "drafts/")).text


def test_a_claim_takes_one_unit_unless_more_are_asked_for(game, cast, visit):
    visit(cast.ben).open(url(game, "aglaia/ship/")).press("Claim scrap")
    assert [lot.count for lot in view(game).creators["s2"].inventory.values()] == [1]


def test_the_order_form_opens_on_a_creators_talent_once_they_can_use_it(game, cast, visit):
    for seat, user, action in [("s1", cast.ada, "craft"), ("s2", cast.ben, "gather")]:
        do(game, "gm", "correct", creator=seat, type="crafter", reason="r")
        assert visit(user).open(url(game, "aglaia/order/")).value("action") == action


def test_reopening_is_offered_once_a_turn_has_been_posted(game, cast, visit, desk):
    assert "Reopen" not in desk().text + visit(cast.host).open(url(game, "table/")).text
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    assert "Reopen the last turn" in desk().text


def test_replacing_an_order_does_not_post_its_story_again(game, order_form, cast, visit):
    order_form.press("Give the order", text="I dig. [roll]d20[/roll]")
    form = visit(cast.ada).open(order_form.url)
    assert (form.value("text"), "in a new post" in form.text) == ("", True)
    form.press("Replace the order", standing="on")
    assert (game.rolls.count(), seen(game)["creators"]["s1"]["order"]["text"][:6]) == (1, "I dig.")
