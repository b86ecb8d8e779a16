"""Seeded random play of whole cycles, checked after every move."""

import copy
import random
from collections import Counter
from contextlib import suppress

import jsonpatch
import pytest

from apps.aglaia_crafting.rules.odds import odds
from apps.aglaia_crafting.rules.ruleset import Aglaia
from apps.engine.dice import ScriptedSource
from apps.engine.events import Refusal
from apps.engine.text import fold
from tests.support.paper import Paper

SEATS = {"ada": "gatherer", "ben": "crafter", "cy": "trader", "dee": "peasant"}
NAMES = ["Rock", "rock", "Rock (2)", "axe", "pelt", "gold", "tin", "jar", "net", "oar", "wax"]


def census(view):
    holds = {"storage": view.storage} | {seat: c.inventory for seat, c in view.creators.items()}
    units = Counter()
    for holder, lots in holds.items():
        for lot in lots.values():
            units[holder, lot.influence] += lot.count
    return units


def random_move(pick, view):
    seat, other = pick.sample(list(SEATS), 2)
    pack = list(view.creators[seat].inventory) or NAMES
    some = {"item": pick.choice(pack), "count": pick.choice([None, 1, 2, 30])}
    goods = {name: pick.choice([1, 1, 2]) for name in pick.sample(pack, min(2, len(pack)))}
    test, reason = pick.random() < 0.1, {"reason": "r"}
    return pick.choice([
        (seat, "gather", {"search": pick.choice([None, *NAMES]), "test": test}),
        (seat, "gather", {}),
        (seat, "craft", {"item": pick.choice(NAMES), "skill": pick.choice("ab"), "using": goods}),
        (seat, "trade", {"offer": goods, "test": test}),
        (seat, "give", some | {"to": other}),
        (seat, pick.choice(["stow", "drop"]), some),
        (seat, "claim", some | {"item": pick.choice([*view.storage, "x"])}),
        (seat, "buy_equipment", {"action": pick.choice(["gather", "trade"])}),
        ("gm", "set_difficulty", {"creator": seat, "modifier": pick.randint(-60, 60)}),
        ("gm", "return_order", {"creator": seat} | reason),
        ("gm", "name_find", {"creator": seat, "name": pick.choice(NAMES)}),
        ("gm", "set_critical", {"creator": seat, "put_out": seat == "dee"}),
        ("gm", "grant_item", {"to": seat, "name": pick.choice(NAMES), "influence": 5} | reason),
        ("gm", "remove_item", some | {"holder": seat} | reason),
        ("gm", pick.choice(["roll_turn", "post_turn"]), {}),
    ])  # fmt: skip


def play_cycle(seed):
    """Yield the game after each step, with that step's events."""
    pick, game = random.Random(seed), Paper(Aglaia(), SEATS, seed=seed)
    for seat, kind in SEATS.items():
        game.do(seat, "create_creator", name=seat, type=kind)
    yield game, game.do("gm", "start")
    while game.state.phase != "ended":
        if pick.random() < 0.03:
            yield game, game.wait()
            continue
        seat, move, arguments = random_move(pick, game.view())
        with suppress(Refusal):
            yield game, game.do(seat, move, **arguments)


@pytest.mark.parametrize("seed", range(4))
def test_no_item_appears_or_vanishes_without_a_public_event(seed):
    ledger = stored = None
    for game, events in play_cycle(seed):
        view = game.view()
        ledger = census(view) if ledger is None else ledger
        for event in events:
            for line in event.facts.get("goods", []):
                assert event.audience.everyone
                assert not event.quiet
                ledger[line["hold"], line["influence"]] += line["change"]
        assert ledger == census(view)
        for creator in game.state.creators:
            assert (
                len({fold(lot.name) for lot in creator.inventory}) == len(creator.inventory) <= 10
            )
            assert all(lot.count == 1 or not lot.crafted for lot in creator.inventory)
            assert all(
                lot.reserved <= lot.count for lot in view.creators[creator.seat].inventory.values()
            )

        # The journal relies on a patch taking each state exactly to the next.
        before, stored = stored, game.state.model_dump(mode="json")
        if before:
            assert jsonpatch.make_patch(before, stored).apply(before) == stored
    assert sum(event.kind == "turn_posted" for event in game.events) == 30
    assert [roll.number for roll in game.rolls] == list(range(1, len(game.rolls) + 1))


@pytest.mark.parametrize("seed", range(2))
def test_the_odds_shown_match_a_count_over_all_hundred_faces(seed):
    pick, checked = random.Random(seed), 0
    for game, _ in play_cycle(seed):
        orders = game.state.orders_in_hand()
        if game.state.phase == "rolled" or len(orders) != 1 or pick.random() > 0.1:
            continue
        ((creator, order),) = orders
        shown, results = odds(creator, order, game.state), Counter()
        for face in range(1, 101):
            trial = copy.copy(game)
            trial.rolls, trial.events = [], []
            trial.source = ScriptedSource([face, pick.randint(1, 100), pick.randint(1, 100)])
            trial.do("gm", "roll_turn")
            draft = trial.view("gm").draft[creator.seat]
            results[draft.result] += 1
            spans = {"success": shown.award, "critical_success": shown.critical_award}
            if span := spans.get(draft.result):
                assert span.least <= draft.card.workings[-2].total <= span.most
        assert Counter(shown.chances) == results
        assert game.view().creators[creator.seat].order.chance == shown.to_succeed
        checked += 1
    assert checked >= 5
