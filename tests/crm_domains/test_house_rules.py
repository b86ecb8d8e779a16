import pytest

from apps.crm_domains.rules.house_rules import HouseRules
from apps.engine.events import Refusal
from apps.engine.moves import parse
from tests.crm_domains.conftest import FIGHT, Realm
from tests.support.factories import GameFactory
from tests.support.games import url

TRAIN = {"kind": "train", "talents": 3}


def test_budgets_works_and_leaders_go_by_the_games_own_figures():
    realm = Realm(
        talents_per_power=20,
        corruption_upkeep=5,
        largest_stunt=1,
        ability_penalty={"bureaucracy": 1},
        dragon_works={"fine": {"need": 9}},
        dragons_by_military=[2] * 10,
    )
    assert (realm.arden.income, realm.arden.upkeep, realm.arden.dragons) == (60, 12, 2)
    assert realm.state.house_rules.penalty("melee") == 5
    realm.order(TRAIN | {"what": "First"}, leader=FIGHT)
    realm.refused("gm", "rule_leader", "at most 1", domain="Arden", stunt=2)
    report = realm.season(2, 2, 2, 2, 10, 10)
    assert "fights Corruption: 0 successes against difficulty 2" in report
    assert "against difficulty 3, for progress of 1 out of 9" in report


@pytest.mark.parametrize(
    ("wrong", "because"),
    [
        ({"talents_per_power": 0}, "least allowed is 1"),
        ({"dragons_by_military": [1, 2]}, "10"),
        ({"lifestyles": [3, 2]}, "lower than the one before"),
        ({"dragon_works": {"fine": {"need": 0}}}, "at least one success"),
    ],
)
def test_an_unplayable_figure_is_refused(wrong, because):
    with pytest.raises(Refusal, match=because):
        parse(HouseRules, wrong)


def test_a_smaller_table_waits_for_the_next_season_and_disbands_nothing(realm):
    dragons = [{"name": name, "train": "1"} for name in "ABC"]
    realm.do("gm", "amend", sheet="domain-1", values={"dragons": dragons}, reason="r")
    realm.do("gm", "change_house_rules", house_rules={"dragons_by_military": [1] * 10})
    assert realm.arden.dragons == 5
    for _ in range(2):
        realm.order()
        realm.season()
    assert (realm.arden.dragons, len(realm.arden.improved_dragons)) == (1, 3)


def test_the_form_sets_them_and_the_rule_pages_follow(cast, visit):
    game, host = GameFactory(ruleset="crm_domains", host=cast.host), visit(cast.host)
    typed = {"talents_per_power": "12", "ability_penalty.sail": "0", "gear_values": "1 3, 4 6"}
    form = host.open(url(game, "house-rules/"))
    form.press("Announce the change", {f"house-{name}": value for name, value in typed.items()})
    rules = host.open(url(game, "rules/rules/")).text
    for words in ("Income is 12 × Power", "Bureaucracy, Sail and Socialize 0", "worth Resources 3"):
        assert words in rules
