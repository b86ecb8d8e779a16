import pytest

from apps.crm_domains.rules.numbers import PARTS
from apps.engine.audiences import Viewer
from apps.engine.context import Context
from apps.engine.events import Notify
from tests.crm_domains.conftest import ABLE, FIGHT, Loaded, Realm, improve, route

ADA = Viewer("ada", False)
WEAK = {"military": 1, "power": 1, "quality": 1, "magnitude": 2, "corruption": 0}
STRONG = {"military": 6, "power": 5, "quality": 7, "magnitude": 6, "corruption": 3}


def with_vale(traits=STRONG, leader="Ysk"):
    realm = Realm()
    sheet = {"name": leader, **ABLE}
    realm.do("gm", "create_domain", name="Vale", traits=traits, leader=sheet, hidden=True)
    return realm


def all_that_ada_gets(realm):
    events = [each for each in realm.events if each.audience.admits(ADA)]
    effects = [
        effect
        for event in realm.events
        for effect in event.effects
        if not isinstance(effect, Notify) or effect.audience.admits(ADA)
    ]
    context = Context(realm.rules, "ada", realm.roster, realm.now, realm.zone, None)
    sheets = realm.rules.sheets(realm.state, context)
    return (
        realm.view("ada"),
        [(each.text, each.cards) for each in events],
        effects,
        [each for each in realm.rolls if each.audience.admits(ADA)],
        [(each.values, each.head_start) for each in sheets if each.audience.admits(ADA)],
    )


def busy_season(traits, word, n):
    realm = with_vale(traits, leader=word)
    realm.source, vale = Loaded([]), {"domain": "Vale"}
    realm.do("gm", "define_charm", name="Haste", essence=2, effect="speed")
    realm.do("gm", "set_tribute", **vale, partner="Arden", talents=1, reason="r")
    realm.do("gm", "correct", **vale, traits={"military": n + 1}, reason=word)
    realm.do("gm", "grant_raid", **vale, talents=n, reason=word)
    realm.do("gm", "muster", **vale, troops=n - 1)
    realm.do("gm", "describe_domain", **vale, intimacies=[word])
    realm.do("gm", "file_sheet", **vale, claimant="storyteller", leader={"name": word * 2})
    realm.do("gm", "event", title="Flood", domains=["Vale", "Brill"], changes={"quality": 1})
    realm.do("gm", "amend", sheet="secret-3", values={"purchases": [word]}, reason=word)
    realm.do("gm", "invoke", charm="Haste", **vale, work=f"change_{word}", amount=n)
    realm.do("gm", "rule_charm", number=realm.state.last_number, reason=word)
    realm.do("cy", "create_hero", sheet={"name": "Wick", **ABLE})
    aim = {"effect": "add_dice", "work": "change_one", "attribute": "wits", "ability": "war"}
    realm.do("cy", "intervene", hero="Wick", **vale, **aim)
    realm.do("gm", "rule_intervention", number=realm.state.last_number)
    change = {"kind": "change", "what": word, "talents": n}
    realm.order(change, seat="gm", **vale, leader=FIGHT, tribute={"Arden": 1}, dragons_at_war=n)
    realm.order(route("Vale", 3, 3, 2))
    realm.roll()
    realm.do("gm", "rate_work", **vale, what=word, difficulty=0, need=n)
    realm.do("gm", "rule_leader", **vale, stunt=n)
    realm.do("gm", "correct", **vale, traits={"corruption": n}, reason=word)
    before = all_that_ada_gets(realm)
    realm.do("gm", "post_turn")
    return before, all_that_ada_gets(realm)


def test_nothing_that_a_player_gets_depends_on_a_hidden_sheet():
    assert busy_season(WEAK, "one", 1) == busy_season(STRONG, "other", 2)


def test_the_report_gives_the_gms_all_and_the_players_what_they_could_see():
    realm = with_vale()
    realm.do("gm", "reveal", domain="Vale", parts=["quality"])
    realm.order(improve("quality", 20), seat="gm", domain="Vale", tribute={"Arden": 2})
    realm.do(
        "gm",
        "amend",
        sheet="works-3",
        values={"own": [{"work": "quality", "successes": 48}]},
        reason="r",
    )
    realm.roll(*[10] * 23)
    report, unseen, *_ = realm.do("gm", "post_turn")
    card = report.cards[2]
    assert (card.verdict, card.workings) == ("Quality rises to 8", ())
    assert card.lines == ("Tribute paid: 2 to Arden.", "The rest of its season is hidden.")
    assert not unseen.audience.admits(ADA)
    assert "Improve Quality: 46 successes" in " ".join(unseen.cards[0].lines)


@pytest.mark.parametrize(
    ("parts", "known"),
    [
        (["military"], {"dragons"}),
        (["army"], set()),
        (["military", "army"], {"dragons", "host"}),
        (["magnitude"], {"size"}),
        (["magnitude", "quality"], {"size", "lifestyle"}),
        (PARTS[:-1], {"dragons", "host", "size", "lifestyle"}),
        (PARTS, {"dragons", "host", "size", "lifestyle", "income"}),
    ],
)
def test_a_figure_is_known_once_all_that_it_comes_from_is(parts, known):
    realm = with_vale()
    realm.do("gm", "reveal", domain="Vale", parts=list(parts))
    vale = realm.view("ada").domains["Vale"]
    assert {
        n for n in ("dragons", "host", "size", "lifestyle", "income") if getattr(vale, n)
    } == known
    assert vale.traits == vale.history[0] == {t: n for t, n in STRONG.items() if t in parts}


def test_only_what_no_player_leads_is_hidden_and_never_after_the_roll():
    realm = with_vale()
    realm.refused("gm", "hide", "A player leads Arden", domain="Arden")
    events = realm.do("gm", "set_claimants", domain="Vale", shares={"cy": 1})
    assert events[1].text.startswith("All is now known of Vale: Military 6, Power 5")
    realm.do("gm", "set_claimants", domain="Vale", shares={"storyteller": 1})
    realm.order()
    realm.roll()
    realm.refused("gm", "hide", "The season is rolled", domain="Vale")


def test_a_hidden_partner_is_held_to_its_own_limit_on_a_route():
    realm = with_vale(WEAK)
    realm.order(route("Vale", 3, 3, 1))
    realm.refused("gm", "order", "from 1 to 1", domain="Vale", works=[route("Arden", 3, 3, 1)])


def test_what_is_known_changes_in_the_open_and_the_rest_does_not():
    realm = with_vale()
    realm.do("gm", "set_route", domain="Vale", partner="Arden", ours=1, theirs=1, reason="r")
    realm.do("gm", "reveal", domain="Vale", parts=["quality"])
    realm.events.clear()
    realm.do("gm", "correct", domain="Vale", traits={"quality": 2, "military": 2}, reason="Rot")
    realm.do("gm", "amend", sheet="domain-3", values={"quality": 4}, reason="Slip")
    realm.do("gm", "amend", sheet="secret-3", values={"power": 1}, reason="Hush")
    heard = all_that_ada_gets(realm)[1]
    assert [text.partition(". ")[2] for text, _ in heard] == ["Reason: Rot", "Reason: Slip"]
    assert (heard[0][0][:26], heard[1][1][0].lines) == (
        "Vale: Quality from 7 to 2.",
        ("Quality: 2 → 4",),
    )
