from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from apps.crm_domains.rules import pools
from apps.crm_domains.rules.odds import outlook
from apps.crm_domains.rules.season import Season
from apps.engine.dice import Dice, RandomSource
from tests.crm_domains.conftest import ABLE, FIGHT, improve, route


@pytest.mark.parametrize(
    ("dice", "published"), [(1, "40.00"), (2, "64.00"), (3, "78.40"), (5, "92.22"), (10, "99.40")]
)
def test_the_published_chances_of_one_success(dice, published):
    assert f"{float(100 * pools.chances(dice, difficulty=0, most=1)[1]):.2f}" == published


@pytest.mark.parametrize("dice", [0, 1, 7, 120])
def test_the_mean_is_half_a_success_a_die(dice):
    chances = pools.chances(dice, difficulty=0, most=2 * dice)
    assert (sum(chances.values()), sum(n * p for n, p in chances.items())) == (1, Fraction(dice, 2))


def test_the_counts_match_every_way_that_four_dice_can_fall():
    counted = Counter(map(pools.successes, product(range(1, 11), repeat=4)))
    assert list(pools.ways(4)) == [counted[n] for n in range(9)]


@pytest.mark.parametrize(
    "leader", [FIGHT, FIGHT | {"action": "assist", "work": 3}], ids=["fight", "assist"]
)
def test_the_planner_matches_a_simulation_of_the_real_resolver(realm, leader):
    realm.set(power=2, corruption=2, magnitude=4)
    realm.do("gm", "grant_raid", domain="Arden", talents=40)
    realm.do("gm", "set_route", domain="Arden", partner="Brill", ours=1, theirs=1, reason="r")
    realm.do("ada", "create_hero", sheet={"name": "Clerk", **ABLE, "attributes": {"wits": 9}})
    realm.do(
        "ada",
        "intervene",
        hero="Clerk",
        domain="Arden",
        effect="add_dice",
        work="reduce_corruption",
        attribute="wits",
        ability="war",
    )
    realm.do("gm", "rule_intervention", number=realm.state.last_number, trait="military")
    barge = {"kind": "purchase", "what": "Barge", "resources": 5, "talents": 3}
    works = [
        improve("power", 9),
        {"kind": "reduce_corruption", "talents": 8},
        barge,
        route("Brill", 2, 1, 10),
    ]
    realm.order(*works, leader=leader)
    realm.order(route("Arden", 1, 2, 0), seat="ben", domain="Brill")
    (domain, claimant), _ = realm.state.claims()
    shown = outlook(realm.state, domain, claimant, claimant.order)

    runs, finished, gained, rises = 1500, Counter(), 0, 0
    source = RandomSource(seed=1)
    for _ in range(runs):
        season = Season(realm.state.model_copy(deep=True), Dice(source))
        finished.update(effort.rank[1] for effort in season.finished)
        after = season.state.domains[0]
        done = after.traits["power"] == 3
        gained += 4 if done else sum(p.successes for p in after.progress if p.work.trait == "power")
        rises += any("rises" in line for line in season.reports[domain.id].lines)

    within = 0.04  # three standard errors, at worst
    for number, work in enumerate(shown.works, start=1):
        assert 0.1 < work.finish < 0.9
        assert float(work.finish) == pytest.approx(finished[number] / runs, abs=within)
    assert float(shown.works[0].expected) == pytest.approx(gained / runs, abs=3 * within)
    assert float(shown.corruption) == pytest.approx(rises / runs, abs=within)
