"""A season run from the desk, and the storyteller's own map."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.crm_domains.conftest import ABLE, TRAITS
from tests.support.factories import GameFactory
from tests.support.games import do, url, view
from tests.support.pictures import picture_file


@pytest.fixture
def game(cast):
    game = GameFactory(ruleset="crm_domains", host=cast.host, players=[cast.ada])
    sheet = {"traits": TRAITS, "leader": {"name": "Lord", **ABLE}}
    do(game, "s1", "apply", name="Arden", backgrounds=2, **sheet)
    do(game, "gm", "approve", domain="Arden")
    do(game, "gm", "create_domain", name="Vale", hidden=True, **sheet)
    do(game, "gm", "start")
    return game


def box(page, kind, name):
    return page.soup.select_one(f'[name^="{kind}-"][name$=".{name}"]')["name"]


def test_works_heroes_and_charms_are_ruled_on_in_place(game, cast, visit):
    do(game, "gm", "define_charm", name="Haste", essence=2, effect="speed")
    do(game, "s1", "create_hero", sheet={"name": "Wick", **ABLE})
    aim = {"effect": "damage", "attribute": "wits", "ability": "war"}
    do(game, "s1", "intervene", hero="Wick", domain="Vale", **aim)
    do(game, "s1", "invoke", charm="Haste", domain="Arden", work="change_Dam")
    do(game, "s1", "order", domain="Arden", works=[{"kind": "change", "what": "Dam", "talents": 3}])
    desk = visit(cast.host).open(url(game, "mandate/desk/"))
    assert desk.press("Save the rulings").text.count("Needs a ruling") == 3
    typed = {box(desk, "work", "difficulty"): "2", box(desk, "hero", "stunt"): "2"}
    desk = desk.press("Save the rulings", typed)
    assert "ruling on Dam needs this" in desk.errors
    assert "ruling on Wick needs this" in desk.errors
    typed = {box(desk, "work", "need"): "9", box(desk, "hero", "verdict"): "allow"}
    typed |= {box(desk, "charm", "verdict"): "deny", box(desk, "charm", "reason"): "No."}
    desk = desk.press("Save the rulings", typed)
    assert ("Needs a ruling" in desk.text, "Difficulty 2, needing 9" in desk.text) == (False, True)
    desk.press("Lock and roll", {box(desk, "charm", "verdict"): "allow"})
    (hero,), (charm,) = view(game, "gm").interventions, view(game, "gm").invocations
    assert (hero.status, hero.edge.stunt, charm.status, charm.reason) == (
        "allowed",
        2,
        "allowed",
        "No.",
    )


def test_the_storytellers_own_domain_is_planned_and_revealed_there(game, cast, visit):
    ada, desk = visit(cast.ada), visit(cast.host).open(url(game, "mandate/desk/"))
    after = desk.click("Plan Vale's season").press("Seal the order", dragons_at_war="2")
    assert (after.path, view(game, "gm").domains["Vale"].order.dragons_at_war) == (desk.path, 2)
    sheet = url(game, "mandate/domains/2/")
    assert ("Lord" in ada.open(sheet).text, ada.open(f"{sheet}muster/").status) == (False, 403)
    after.press("Reveal what is ticked", {"reveal2.military": "on", "reveal2.leader": "on"})
    assert "5 Dragons." in ada.open(sheet).text
    visit(cast.host).open(sheet).click("Hide or reveal").press("Save", parts=["leader"])
    assert view(game, "s1").domains["Vale"].hidden == ["leader"]


def test_a_map_is_uploaded_placed_on_and_put_away(game, cast, visit):
    page = visit(cast.host).open(url(game, "mandate/desk/")).click("Use your own map")
    bad = page.press("Upload the map", picture=SimpleUploadedFile("map.png", b"words"))
    assert ("picture" in bad.errors, view(game).map) == (True, None)
    page = page.press("Upload the map", picture=picture_file((800, 400)))
    assert "both figures for Arden" in page.press("Save the places", across1="10").errors
    page.press("Save the places", across1="10", down1="50")
    page.press("Save the places", across2="10", down2="50")  # from a page that is out of date
    do(game, "gm", "set_route", domain="Arden", partner="Vale", ours=1, theirs=2, reason="r")
    drawn = visit(cast.ada).open(url(game, "mandate/domains/")).soup.select_one(".atlas")
    assert [(each["cx"], each["cy"]) for each in drawn.select(".place")] == [("42", "105")] * 2
    picture = drawn.select_one("image")["href"]
    assert [visit(u).open(picture).status for u in (cast.ada, cast.outsider)] == [200, 404]
    page.press("Go back to the ring")
    assert view(game).map is None
