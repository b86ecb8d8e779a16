"""Things have ids, and names are labels."""

import pytest

from apps.engine.text import shortened
from tests.crm_domains.conftest import Realm, route
from tests.fairy_flows.conftest import Glade
from tests.support.games import do, url, view
from tests.system.record.conftest import told


def test_mending_a_heros_name_renames_them(nations, cast, visit):
    schemes = visit(cast.host).open(url(nations, "mandate/schemes/"))
    schemes.click("Edit Wick").press("File the sheet", sheet_name="Wyck")
    assert {name: hero.seat for name, hero in view(nations).heroes.items()} == {"Wyck": "s3"}


def test_a_charm_aimed_at_a_route_holds_when_the_partner_is_renamed():
    realm = Realm()
    realm.order(route("Brill", 1, 1, 4))
    realm.order(route("Arden", 1, 1, 0), seat="ben", domain="Brill")
    realm.charm("speed", domain="Arden", work="route_Brill", amount=3)
    realm.do("gm", "amend", sheet="domain-2", values={"name": "Brillmouth"}, reason="r")
    assert realm.view("ada").invocations[0].work == "route_Brillmouth"
    assert "no such Work" not in realm.season()
    assert realm.pools() == [4 + 3 - 1 + 3]


def test_a_charm_can_be_aimed_at_a_work_with_the_longest_name():
    realm, what = Realm(), "x" * 500
    realm.order({"kind": "purchase", "what": what, "talents": 1})
    realm.charm("speed", domain="Arden", work=f"purchase_{what}", amount=3)
    realm.roll()
    assert realm.pools() == [1 + 3 - 1 + 3]


@pytest.fixture
def found(ship):
    """Sarn has found some Rok, in a turn that is posted."""
    do(ship, "s1", "gather")
    do(ship, "gm", "roll_turn", dice=[60, 5, 9])
    do(ship, "gm", "name_find", creator="s1", name="Rok")
    do(ship, "gm", "post_turn")
    return ship


def test_the_next_order_stands_when_a_finds_spelling_is_mended(found):
    do(found, "s1", "trade", offer={"Rok": 2})
    do(found, "gm", "reopen_turn", reason="r")
    do(found, "gm", "name_find", creator="s1", name="Rock")
    do(found, "gm", "post_turn")
    assert view(found).creators["s1"].order.goods == {"Rock": 2}


def test_a_dropped_order_brings_back_neither_the_one_before_nor_its_ruling(found):
    do(found, "s1", "gather")
    do(found, "s1", "trade", offer={"Rok": 2})
    do(found, "gm", "set_difficulty", creator="s1", modifier=-20)
    do(found, "gm", "reopen_turn", reason="r")
    do(found, "gm", "set_difficulty", creator="s1", modifier=-20)
    do(found, "gm", "post_turn")
    assert view(found).creators["s1"].order is None


def test_a_stored_move_that_no_longer_parses_is_listed(found, cast, visit):
    do(found, "s1", "trade", offer={"Rok": 2})
    found.entries.filter(move="trade").update(arguments={"wares": {"Rok": 2}})
    do(found, "gm", "reopen_turn", reason="r")
    assert "can no longer make it" in visit(cast.host).open(url(found, "aglaia/desk/")).text


def swap_the_rock(game, holder, was, now):
    do(game, "gm", "remove_item", holder=holder, item="Rock", reason="r") if was else None
    do(game, "gm", "grant_item", to=holder, name="Rock", influence=now, reason="r")


def test_a_claim_does_not_take_a_namesake(ship, cast, visit):
    swap_the_rock(ship, "storage", None, 90)
    page = visit(cast.ada).open(url(ship, "aglaia/ship/"))
    swap_the_rock(ship, "storage", 90, 5)
    assert "another, of base influence 5" in page.press("Claim Rock").errors


def test_a_standing_order_does_not_trade_a_namesake(ship, cast):
    swap_the_rock(ship, "s1", None, 5)
    do(ship, "s1", "trade", offer={"Rock": 1}, standing=True)
    do(ship, "s1", "withdraw_order")
    swap_the_rock(ship, "s1", 5, 90)
    assert view(ship).creators["s1"].standing_order == "gather, being unable to trade Rock"
    assert "cannot be followed" in told(cast.ada)


def test_an_old_title_is_taken_only_on_purpose_and_history_undoes_a_rename(ship, cast, visit):
    ada = visit(cast.ada)
    a, b = (ada.open(url(ship, "wiki/new/")).press("Save", title=t, source="x") for t in "AB")
    renamed = a.click("Rename").press("Rename", title="Alpha")
    assert "lead to Alpha" in b.click("Rename").press("Rename", title="A").errors
    first = renamed.click("History").click("Changes 2").click("Restore this version")
    assert first.press("Restore").soup.title.text.startswith("A ·")


def test_an_open_act_follows_a_renamed_fairy():
    glade = Glade()
    glade.place("fast connection", "Ivy", "Wren")
    glade.roll("Ivy", "act", target="Wren")
    for number, name in [(1, "Holly"), (2, "Robin")]:
        glade.do("gm", "amend", sheet=f"character-{number}", values={"name": name}, reason="r")
    assert glade.view().scenes[1].deeds[0].words == "Holly's act on Robin"


def test_renaming_a_fairy_leaves_a_thing_of_that_name_alone():
    glade = Glade()
    glade.do("gm", "add_thing", name="Well")
    glade.place("fast connection", "Ivy", "Well")
    glade.do("gm", "create_character", name="Well", kind="mortal")
    number = glade.state.character("Well").number
    glade.do("gm", "amend", sheet=f"character-{number}", values={"name": "Ill"}, reason="r")
    assert glade.state.scenes[0].web.links[0].ends == ("Ivy", "Well")


def test_names_that_are_cut_for_a_picture_still_differ():
    names = ["The Free City of the North", "The Free City of the South", "Oss"]
    short = shortened(
        [*names, "A very long road, first of the two", "A very long road, last of the two"], 18
    )
    assert (len(set(short.values())), max(map(len, short.values())), short["Oss"]) == (5, 18, "Oss")
