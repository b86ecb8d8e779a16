from datetime import UTC, datetime

import pytest

from apps.crm_domains.rules.state import CHARTED_SEASONS
from apps.engine.audiences import Roster
from tests.crm_domains.conftest import FIGHT, Realm, improve, route

TENS = [10] * 300


def test_founding_points_bind_the_player_and_not_the_storyteller(realm):
    application = {"name": "Cove", "backgrounds": 1, "leader": {"name": "Cy"}}
    realm.refused(
        "cy", "apply", "spends 4 points, and you have 3", traits={"military": 5}, **application
    )
    realm.refused("cy", "apply", "is taken", **application | {"name": " arden"})
    realm.do("cy", "apply", traits={"military": 5, "corruption": 2}, **application)
    realm.do("gm", "return_application", domain="Cove", reason="Too warlike")
    assert (realm.duties("cy"), realm.view("ada").applications) == (
        ["Your application was returned: Too warlike"],
        [],
    )
    realm.do("cy", "apply", **application)
    realm.refused("gm", "approve", "never exceed", domain="Cove", traits={"power": 2})
    realm.do("gm", "approve", domain="cove", traits={"magnitude": 9})
    assert realm.view().domains["Cove"].traits["magnitude"] == 9


@pytest.mark.parametrize(
    ("day", "rules", "lock"),
    [
        (25, {}, (2, 1)),
        (26, {}, (3, 1)),
        (4, {"lock_days": ["friday"], "shortest_days": 2}, (1, 8)),
    ],
)
def test_the_lock(day, rules, lock):
    realm = Realm(now=datetime(2027, 1, day, tzinfo=UTC), **rules)
    assert realm.state.lock_at == datetime(2027, *lock, tzinfo=UTC)


@pytest.mark.parametrize(
    ("order", "because"),
    [
        ({"works": [improve("power", 1)]}, "while it equals Magnitude"),
        ({"works": [improve("quality", 1), improve("quality", 1)]}, "each Work once"),
        (
            {"works": [{"kind": "purchase", "what": str(n), "talents": 1} for n in range(4)]},
            "at most 3 Works",
        ),
        (
            {"works": [improve("quality", 20)], "tribute": {"Brill": 1}, "dragons_at_war": 1},
            "spends 22",
        ),
        ({"works": [route("Brill", 4, 1, 1)]}, "from 1 to 3 a side"),
        ({"dragons_at_war": 6}, "only 5 Dragons"),
        ({"leader": FIGHT | {"ability": "melee"}}, "Explain how Melee"),
        ({"leader": FIGHT | {"action": "assist", "work": 1}}, "which of this order's"),
        ({"leader": {"action": "purge", "trait": "magnitude"}}, "not Magnitude below Power"),
        ({"leader": FIGHT, "more_actions": [FIGHT]}, "one action"),
        ({"domain": "Brill"}, "do not lead Brill"),
    ],
)
def test_illegal_orders(realm, order, because):
    realm.refused("ada", "order", because, **{"domain": "Arden"} | order)


def test_progress_adds_up_is_kept_unfunded_and_its_excess_is_lost(realm):
    realm.order(improve("quality", 1))
    realm.season(10, 10, 7)
    realm.order()
    realm.season()
    assert realm.arden.works["improve_quality"].progress == 3
    realm.order(improve("quality", 9))
    realm.season(*TENS[:11])
    assert (realm.arden.traits["quality"], realm.arden.works) == (3, {})


def test_a_change_that_would_break_the_limits_keeps_its_progress(realm):
    realm.set(magnitude=4)
    realm.order(improve("power", 9), leader={"action": "purge", "trait": "magnitude"})
    assert "cannot take effect" in realm.season(*TENS[:12])
    assert (realm.arden.traits["power"], realm.arden.works["improve_power"].progress) == (3, 21)


def test_a_dragon_rises_grade_by_grade(realm):
    for faces, grade in [(3, 1), (5, 2), (9, 3)]:
        realm.order({"kind": "train", "what": "The Geese", "talents": 9})
        realm.season(*TENS[:faces])
        assert realm.arden.improved_dragons[0].train == grade
    realm.refused(
        "ada", "order", "Perfect", domain="Arden", works=[{"kind": "train", "what": "the geese"}]
    )


@pytest.mark.parametrize(("resources", "difficulty"), [(4, 1), (5, 3), (7, 9)])
def test_a_purchase_must_meet_its_difficulty_at_once(realm, resources, difficulty):
    for sevens in (difficulty - 1, difficulty):
        assert realm.arden.purchases == []
        realm.order({"kind": "purchase", "what": "A barge", "resources": resources, "talents": 9})
        realm.season(*[7] * sevens)
    assert realm.arden.purchases == ["A barge"]


def test_a_change_to_the_world_waits_for_its_terms(realm):
    realm.order({"kind": "change", "what": "Dam the river", "talents": 5})
    assert "not rolled" in realm.season()
    realm.do("gm", "rate_work", domain="Arden", what="dam the river", difficulty=2, need=4)
    realm.order(seat="ben", domain="Brill")
    realm.season(*TENS[:3])
    assert realm.arden.achievements == ["Dam the river"]


def test_an_uneven_route_needs_both_partners_on_the_same_terms(realm):
    realm.order(route("brill", 3, 1, 10))
    realm.order(route("Arden", 1, 2, 0), seat="ben", domain="Brill")
    assert [(o.ours, o.theirs) for o in realm.view("ben").domains["Brill"].offers] == [(1, 3)]
    assert "did not order it on those terms" in realm.season()
    realm.order(route("Arden", 1, 3, 0), seat="ben", domain="Brill")
    realm.season(*TENS[:6])
    assert [domain.income for domain in realm.view().domains.values()] == [33, 31]
    assert [claimant.unfinished for _, claimant in realm.state.claims()] == [[], []]


def test_tribute_arrives_next_season_and_what_is_unpaid_shows(realm):
    realm.do("gm", "set_tribute", domain="Arden", partner="Brill", talents=5, reason="r")
    realm.do("gm", "grant_raid", domain="Arden", talents=4)
    realm.order(improve("quality", 20), tribute={"Brill": 2}, dragons_at_war=3)
    assert "Owed and unpaid: 3 to Brill" in realm.season()
    assert [(d.income, d.upkeep) for d in realm.view().domains.values()] == [(30, 12), (32, 9)]
    realm.order(seat="ben", domain="Brill")
    realm.season()
    assert realm.pools() == [22, 20]  # silent, with its Dragons still at war
    assert realm.view().domains["Brill"].income == 30


def test_an_order_that_no_longer_fits_is_flagged_and_cut_from_the_end(realm):
    realm.order(improve("quality", 8), improve("military", 10))
    realm.set(power=2)
    assert "no longer fits" in realm.duties("ada")[0]
    realm.season()
    assert realm.pools() == [10, 5]


def test_when_upkeep_exceeds_income_there_are_no_works_and_the_storyteller_is_told(realm):
    realm.order(improve("quality", 8))
    realm.set(power=1, corruption=4)
    realm.roll()
    assert (realm.pools(), realm.view("gm").draft.flags["Arden"]) == (
        [],
        ["Upkeep exceeds income."],
    )


def test_a_botch_is_flagged(realm):
    realm.order(improve("quality", 1))
    realm.roll(1)
    assert realm.view("gm").draft.flags["Arden"][0].startswith("A botch")


def test_a_fight_lifts_corruption_only_to_zero(realm):
    realm.order(improve("quality", 4), leader=FIGHT)
    realm.season(*TENS[:4])
    assert (realm.pools(), realm.arden.traits["corruption"]) == ([7], 1)


def test_a_ruling_after_the_roll_keeps_the_dice_and_draws_only_what_it_adds(realm):
    realm.order(improve("quality", 4), leader=FIGHT)
    realm.roll(7, 2, 2, 2)
    before = len(realm.rolls)
    realm.do("gm", "rule_leader", domain="Arden", stunt=1, dice=[10, 9])
    realm.do("gm", "rule_leader", domain="Arden", dice=[])
    realm.do("gm", "rule_leader", domain="Arden", stunt=1, dice=[])
    assert [roll.faces for roll in realm.rolls[before:]] == [(10,), (9,)]
    assert realm.do("gm", "post_turn", dice=[])[0].cards[-1].title == "Changed after the roll"


@pytest.mark.parametrize(("rule", "dice"), [(False, 1), (True, 3)])
def test_the_corruption_check_counts_trade_and_by_house_rule_quality(rule, dice):
    realm = Realm(quality_resists_corruption=rule)
    realm.do("gm", "set_route", domain="Arden", partner="Brill", ours=9, theirs=1, reason="r")
    realm.order()
    realm.season(7)
    assert [len(roll.faces) for roll in realm.rolls[:2]] == [4, dice]
    assert realm.arden.traits["corruption"] == 2


@pytest.mark.parametrize(
    ("effect", "pool"), [("add_dice", 9), ("remove_dice", 3), ("lift_corruption", 7)]
)
def test_a_hero_sways_a_work(realm, effect, pool):
    realm.order(improve("quality", 4))
    number = realm.hero(effect, work="improve_quality")
    realm.refused(
        "cy",
        "intervene",
        "has intervened",
        hero="Wick",
        domain="Brill",
        effect="damage",
        attribute="wits",
        ability="war",
    )
    realm.do("gm", "rule_intervention", number=number, trait="military")
    realm.season(*TENS[:4])
    assert realm.pools() == [pool]


@pytest.mark.parametrize(
    ("allow", "confirm", "military"), [(True, True, 1), (True, False, 2), (False, True, 2)]
)
def test_a_heros_damage_needs_allowing_and_confirming(realm, allow, confirm, military):
    realm.order()
    number = realm.hero("damage", trait="military")
    realm.do("gm", "rule_intervention", number=number, allow=allow)
    realm.roll(10, 10, 7)
    realm.do("gm", "confirm_damage", number=number, confirm=confirm)
    realm.do("gm", "post_turn")
    assert realm.arden.traits["military"] == military


@pytest.mark.parametrize(
    ("effect", "use", "pool"),
    [
        ("speed", {"work": "improve_quality", "amount": 3}, 26),
        ("speed", {"work": "improve_quality", "amount": 3, "allow": False}, 23),
        ("corruption", {"work": "improve_quality", "amount": 4, "seat": "ben"}, 19),
        ("belief", {"trait": "magnitude", "amount": 2}, 25),
        ("belief", {"trait": "power", "amount": -1, "seat": "ben"}, 13),
        ("loyalty", {"amount": 5, "seat": "ben"}, 18),
    ],
)
def test_charms_change_a_work_and_last_one_season(realm, effect, use, pool):
    realm.order(improve("quality", 21))
    realm.charm(effect, domain="Arden", **use)
    for _ in range(2):
        realm.order(seat="ben", domain="Brill")
        realm.season()
    assert realm.pools() == [pool, 23]


def test_belief_is_capped_by_essence_and_can_be_spent_once_allowed(realm):
    realm.charm("belief", domain="Arden", trait="power", amount=2)
    realm.refused(
        "ada", "invoke", "from −2 to 2", charm="belief", domain="Arden", trait="power", amount=3
    )
    realm.order(improve("quality", 41))
    assert realm.view("ben").domains["Arden"].income == 30


@pytest.mark.parametrize(("allow", "corruption"), [(True, 0), (False, 1)])
def test_divided_attention(realm, allow, corruption):
    realm.do("gm", "define_charm", name="Two Minds", essence=3, effect="attention")
    realm.do("ada", "invoke", charm="two minds", domain="Arden")
    realm.order(leader=FIGHT, more_actions=[{"action": "purge", "trait": "military"}])
    realm.do("gm", "rule_charm", number=realm.state.last_number, allow=allow)
    realm.season()
    assert realm.arden.traits["corruption"] == corruption


def test_claimants_order_apart_and_only_the_biggest_works_are_attempted(realm):
    realm.do("gm", "set_claimants", domain="Arden", shares={"ada": 1, "cy": 1})
    assert [each.talents for each in realm.arden.claimants.values()] == [11, 10]
    realm.charm("loyalty", seat="cy", domain="Arden", drain="ada", gain="cy", amount=2)
    realm.order(
        improve("military", 2),
        {"kind": "reduce_corruption", "talents": 10},
        seat="cy",
        leader=FIGHT,
    )
    realm.order(improve("quality", 2), improve("magnitude", 7))
    assert realm.view("cy").domains["Arden"].claimants["ada"].order is None
    assert "Improve Quality (Lord Arden): not rolled" in realm.season()
    assert realm.pools() == [9, 4, 12]


def test_a_playing_storyteller_is_blind_before_the_lock_and_bound_after_the_roll(realm):
    realm.do("gm", "set_claimants", domain="Brill", shares={"gm": 1})
    realm.order(improve("quality", 4), leader=FIGHT)
    assert realm.view("gm").domains["Arden"].order is None
    realm.refused("gm", "rule_leader", "only after the lock", domain="Arden", harder=2)
    realm.wait()
    realm.do("gm", "rule_leader", domain="Arden", harder=2)
    realm.roll()
    realm.refused("gm", "rule_leader", "nothing after the roll", domain="Arden")
    realm.refused(
        "gm", "correct", "nothing after the roll", domain="Arden", traits={"quality": 1}, reason="r"
    )


def test_destruction_ends_routes_orders_and_debts(realm):
    realm.do("gm", "set_route", domain="Arden", partner="Brill", ours=2, theirs=2, reason="r")
    realm.order(route("Brill", 3, 3, 5), tribute={"Brill": 2})
    realm.do("gm", "destroy", domain="Brill", reason="Salted")
    assert "needs another Domain" in realm.season()
    assert (realm.arden.trade, realm.duties("ben")) == (0, ["Found your Domain."])


@pytest.mark.parametrize(
    ("quality", "lifestyle", "discontent"), [(1, 2, 3), (4, 2, 0), (5, 3, 0), (7, 4, 0), (8, 5, 0)]
)
def test_the_people(realm, quality, lifestyle, discontent):
    realm.set(quality=quality, magnitude=4)
    seen = realm.view("gm").domains["Arden"]
    assert (seen.lifestyle, seen.discontent, seen.rebellious) == (
        lifestyle,
        discontent,
        discontent == 3,
    )


@pytest.mark.parametrize(
    ("military", "steps", "words"),
    [
        (1, {"troops": 2, "value": 1}, "75 Exceptional soldiers, in Normal gear worth Resources 4"),
        (3, {"troops": -1, "gear": -1}, "20,000 Poor soldiers, in Poor gear"),
        (10, {}, "2,500,000 Normal soldiers"),
    ],
)
def test_the_muster(realm, military, steps, words):
    realm.set(military=military)
    assert words in realm.do("ada", "muster", domain="Arden", **steps)[0].text


@pytest.mark.parametrize(
    ("traits", "trait", "after", "said"),
    [
        ({}, "magnitude", {"magnitude": 2, "power": 2}, "and Power with it"),
        ({"military": 1}, "military", {"military": 1}, "can fall no lower"),
    ],
)
def test_a_blow_at_a_traits_limit(realm, traits, trait, after, said):
    realm.set(quality=1, **traits)
    realm.order()
    number = realm.hero("damage", trait=trait)
    realm.do("gm", "rule_intervention", number=number)
    realm.roll(*TENS[:4])
    realm.do("gm", "confirm_damage", number=number)
    assert said in " ".join(realm.do("gm", "post_turn")[0].cards[0].lines)
    assert after.items() <= realm.arden.traits.items()


def test_no_more_dragons_stay_at_war_than_are_left(realm):
    realm.order(dragons_at_war=5, leader={"action": "purge", "trait": "military"})
    realm.roll()
    card = realm.do("gm", "post_turn")[0].cards[0]
    assert card.verdict == "Military falls to 1; Corruption falls to 0"
    assert (realm.arden.dragons_at_war, realm.arden.upkeep) == (1, 7)


def test_a_headline_gives_only_net_changes(realm):
    realm.order(leader={"action": "purge", "trait": "quality"})
    realm.roll(10)
    assert realm.do("gm", "post_turn")[0].cards[0].verdict == "Quality falls to 1"


def test_the_working_names_each_charm(realm):
    realm.charm("speed", domain="Arden", work="improve_quality", amount=2)
    realm.charm("corruption", domain="Arden", work="improve_quality", amount=2)
    realm.charm("belief", domain="Arden", trait="magnitude", amount=1)
    realm.order(improve("quality", 5))
    realm.roll()
    workings = realm.do("gm", "post_turn")[0].cards[0].workings
    pool = next(each for each in workings if each.heading == "Improve Quality")
    assert {term.label: term.value for term in pool.terms} == {
        "Talents": 5,
        "Magnitude, under belief": 4,
        "speed": 2,
        "Corruption": -1,
        "corruption": -2,
    }


def test_a_rival_who_rewrites_the_account_does_so_on_the_record(realm):
    realm.do("ada", "describe_domain", domain="Arden", description="Mine.")
    realm.do("gm", "set_claimants", domain="Arden", shares={"ada": 1, "cy": 1})
    (event,) = realm.do("cy", "describe_domain", domain="Arden", description="A fraud.")
    assert (event.quiet, event.cards[0].lines) == (False, ("Mine.",))
    assert event.effects[0].audience.seats == ("ada",)


def test_a_gm_with_a_stake_leaves_a_blow_to_another(realm):
    realm.do("gm", "set_claimants", domain="Arden", shares={"ada": 1, "gm": 1})
    realm.order()
    number = realm.hero("damage", trait="military")
    realm.do("gm", "lock_turn")
    realm.do("gm", "rule_intervention", number=number)
    realm.roll()
    realm.do("gm", "confirm_damage", number=number)
    realm.roster = Roster(realm.roster.seats | {"co"}, frozenset({"gm", "co"}))
    realm.refused("gm", "confirm_damage", "have a stake", number=number, confirm=False)


def test_the_report_says_when_a_route_replaces_another(realm):
    realm.do("gm", "set_route", domain="Arden", partner="Brill", ours=3, theirs=2, reason="r")
    realm.order(route("Brill", 1, 1, 1))
    realm.order(route("Arden", 1, 1, 0), seat="ben", domain="Brill")
    realm.roll(10)
    assert [card.verdict for card in realm.do("gm", "post_turn")[0].cards] == [
        "The Route with Brill now brings 1, in place of 3",
        "The Route with Arden now brings 1, in place of 2",
    ]


def test_a_trait_that_stays_as_it_is_takes_no_more_room_each_season(realm):
    arden = realm.state.domains[0]
    for _ in range(CHARTED_SEASONS + 5):
        arden.chart_traits()
    level = arden.traits["power"]
    arden.traits["power"] += 1
    arden.chart_traits()
    assert arden.history["power"] == [(level, CHARTED_SEASONS - 1), (level + 1, 1)]
    chart = [each["power"] for each in realm.view("ada").domains["Arden"].history]
    assert chart == [level] * (CHARTED_SEASONS - 1) + [level + 1]
