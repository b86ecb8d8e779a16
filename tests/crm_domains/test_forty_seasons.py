"""Seeded random play, with its books checked from the report alone."""

import random
from contextlib import suppress

import pytest

from apps.crm_domains.rules.moves import fault_in
from apps.crm_domains.rules.numbers import TRAITS
from apps.engine.events import Refusal, Say
from tests.crm_domains.conftest import ABLE, FIGHT, Realm, improve, route

SECRET = "xyzzy"
NAMES = ["Arden", "Brill", "Karsk"]


def random_order(pick, domain):
    others = [name for name in NAMES if name != domain]
    works = [
        *(improve(trait, pick.randint(0, 12)) for trait in TRAITS[:4]),
        *(route(other, 1, 1, pick.randint(0, 6)) for other in others),
        {"kind": "reduce_corruption", "talents": pick.randint(1, 12)},
        *({"kind": kind, "what": SECRET, "talents": 4} for kind in ("purchase", "train", "change")),
    ]
    purge = {"action": "purge", "trait": pick.choice(TRAITS)}
    return {
        "domain": domain,
        "works": pick.sample(works, pick.randint(0, 3)),
        "leader": pick.choice([None, FIGHT, purge, FIGHT | {"action": "assist", "work": 1}]),
        "tribute": {pick.choice(others): pick.choice([0, 0, 3])},
        "dragons_at_war": pick.choice([0, 0, 1]),
        "text": SECRET,
    }


def meddle(pick, realm):
    domain, trait = pick.choice(NAMES), pick.choice(TRAITS)
    hero = {"hero": "Wick", "attribute": "wits", "ability": "war", "trait": trait}
    seat, move, arguments = pick.choice([
        ("gm", "correct", {"traits": {trait: pick.randint(0, 4)}, "reason": "r"}),
        ("gm", "grant_raid", {"talents": pick.randint(0, 30)}),
        ("gm", "set_claimants", {"shares": {"ada": 2, "ben": pick.randint(0, 3)}}),
        ("gm", "rule_leader", {"stunt": 2}),
        ("ben", "invoke", {"charm": "Drain", "amount": 4}),
        ("ben", "intervene", hero | {"effect": "damage"}),
    ])  # fmt: skip
    with suppress(Refusal):
        realm.do(seat, move, domain=domain, **arguments)
        number = {"number": realm.state.last_number}
        if move == "invoke":
            realm.do("gm", "rule_charm", **number)
        elif move == "intervene":
            realm.do("gm", "rule_intervention", stunt=3, **number)
            realm.do("gm", "confirm_damage", **number)


def check_the_books(before, report, after):
    sent = 0
    for card in (card for card in report.cards if card.title in NAMES):
        domain = before.domains[card.title]
        ledgers = [each for each in card.workings if "Unspent" in each.label]
        terms = [term for ledger in ledgers for term in ledger.terms]
        inflow = ("Power ", "Trade", "Raids", "Tribute received", "Upkeep", "Other claimants")
        spent = -sum(term.value for term in terms if not term.label.startswith(inflow))
        traits = domain.traits
        upkeep = (
            traits["military"] + traits["quality"] + traits["magnitude"] + 2 * traits["corruption"]
        )
        income = 10 * traits["power"] + domain.trade + domain.raids + domain.tribute_received
        assert all(ledger.total >= 0 for ledger in ledgers)
        assert spent + sum(ledger.total for ledger in ledgers) == max(income - upkeep, 0)
        sent -= sum(term.value for term in terms if term.label.startswith("Tribute to"))
    assert sent == sum(domain.tribute_received for domain in after.domains.values())


@pytest.mark.parametrize("seed", range(3))
def test_forty_seasons(seed):
    pick, realm = random.Random(seed), Realm(seed=seed)
    realm.do(
        "gm",
        "create_domain",
        name="Karsk",
        traits={"power": 2, "magnitude": 4},
        leader={"name": "K"},
    )
    realm.do("gm", "define_charm", name="Drain", essence=2, effect="loyalty")
    realm.do("ben", "create_hero", sheet={"name": "Wick", **ABLE})
    while realm.state.season <= 40:
        mark, word = len(realm.events), f"{SECRET}{realm.state.season}!"
        for domain, claimant in realm.state.claims() * 2:
            seat = "gm" if claimant.seat == "storyteller" else claimant.seat
            order = random_order(pick, domain.name) | {"text": word}
            with suppress(Refusal):
                realm.do(seat, "order", **order)
        meddle(pick, realm)
        if not realm.state.count_orders():
            continue
        realm.do("gm", "roll_turn")
        meddle(pick, realm)

        for seat in ("ada", "ben", "cy", None):
            seen = realm.view(seat)
            for domain in seen.domains.values():
                assert all(
                    each.order is None or each.seat == seat for each in domain.claimants.values()
                )
            assert (word in seen.model_dump_json()) <= any(d.mine for d in seen.domains.values())
            assert all(each.seat == seat for each in (*seen.invocations, *seen.interventions))
        assert not any(
            word in event.model_dump_json() + event.prose for event in realm.events[mark:]
        )

        before = realm.view()
        report = realm.do("gm", "post_turn", dice=[])[0]
        assert word in {each.text for each in report.effects if isinstance(each, Say)}
        check_the_books(before, report, realm.view())
        assert [fault_in(domain.traits) for domain in realm.state.living] == [""] * 3
