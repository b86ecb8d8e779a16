"""Rulings last the season, and nothing that was ordered vanishes without a word."""

import pytest

from apps.engine.events import WriteWiki
from tests.crm_domains.conftest import FIGHT, improve, route


def test_a_ruling_on_a_leader_outlasts_any_change_of_order_but_not_the_season(realm):
    realm.order(leader=FIGHT)
    realm.do("gm", "rule_leader", domain="Arden", harder=5, stunt=3)
    edges = []
    for leader in (FIGHT, FIGHT | {"explanation": "Something else."}):
        realm.order()
        realm.order(leader=leader)
        edges += realm.arden.order.edges
    realm.season()
    realm.order(leader=FIGHT)
    edges += realm.arden.order.edges
    assert [(edge.harder, edge.stunt) for edge in edges] == [(5, 3), (5, 0), (0, 0)]


def test_a_purge_of_magnitude_leaves_room_for_fewer_works(realm):
    realm.set(power=2)
    works = [improve(trait, 1) for trait in ("military", "quality", "magnitude")]
    purge = {"action": "purge", "trait": "magnitude"}
    realm.refused("ada", "order", "after the purge", domain="Arden", works=works, leader=purge)


def test_the_trait_that_sets_a_heros_difficulty_is_not_the_one_damaged(realm):
    realm.order()
    number = realm.hero("damage", trait="military")
    realm.do("gm", "rule_intervention", number=number, trait="corruption")
    realm.roll(10, 10)
    realm.do("gm", "confirm_damage", number=number)
    realm.do("gm", "post_turn")
    assert (realm.arden.traits["military"], realm.arden.traits["corruption"]) == (1, 1)


@pytest.mark.parametrize(("effect", "pools"), [("add_dice", [6, 9]), ("remove_dice", [3, 6])])
def test_a_claimants_hero_helps_their_own_work_and_hinders_a_rivals(realm, effect, pools):
    realm.do("gm", "set_claimants", domain="Arden", shares={"ada": 1, "cy": 1})
    for seat in ("ada", "cy"):
        realm.order(improve("quality", 4), seat=seat)
    number = realm.hero(effect, work="improve_quality", trait="military")
    realm.do("gm", "rule_intervention", number=number)
    assert "Improve Quality (Lord Arden)" in realm.season(10, 10, 10, 10)
    assert realm.pools() == pools


def test_the_report_says_what_was_left_out_of_an_order(realm):
    realm.do("gm", "set_claimants", domain="Arden", shares={"cy": 1, "ada": 9})
    realm.order(seat="cy", dragons_at_war=2)
    realm.order(improve("quality", 10), improve("military", 2), dragons_at_war=5)
    realm.set(power=2)
    report = realm.season()
    assert "could send only 0 of 2 Dragons" in report
    assert "no Talents left for “Improve Military”" in report


def test_only_its_owner_hears_of_a_plan_that_was_never_ruled_on(realm):
    realm.order()
    realm.hero("damage")
    assert "Wick" not in realm.season()
    (word,) = [event for event in realm.events if event.kind == "lapsed"]
    assert (word.audience.seats, word.audience.everyone) == (("cy",), False)


def test_calling_a_charm_off_does_not_erase_its_ruling(realm):
    realm.order()
    realm.charm("speed", allow=False, domain="Arden", work="improve_quality")
    realm.do("ada", "call_off", number=realm.state.last_number)
    realm.roll()
    (page,) = [e for e in realm.do("gm", "post_turn")[0].effects if isinstance(e, WriteWiki)]
    assert "denied" in page.text


@pytest.mark.parametrize(
    "dealing", [{"works": [route("Brill", 1, 1, 2)]}, {"tribute": {"Brill": 1}}]
)
def test_an_order_that_deals_with_a_destroyed_domain_is_flagged(realm, dealing):
    realm.do("ada", "order", domain="Arden", **dealing)
    realm.do("gm", "destroy", domain="Brill", reason="A flood.")
    assert "Brill, which is destroyed" in realm.duties("ada")[0]


def test_nothing_is_aimed_at_a_route_with_no_such_domain(realm):
    realm.do("gm", "define_charm", name="Haste", essence=2, effect="speed")
    aim = {"charm": "Haste", "domain": "Arden", "work": "route_Ember"}
    realm.refused("ada", "invoke", "No such Domain stands: Ember", **aim)
