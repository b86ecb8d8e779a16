"""Seeded random play over several Epochs, rule changes included, checked after every step."""

import random
from contextlib import suppress

import pytest

from apps.elemental_oblivion.rules import mages
from apps.elemental_oblivion.rules.charter import VITAL, Law
from apps.elemental_oblivion.rules.elements import ELEMENTS
from apps.elemental_oblivion.rules.forecast import forecast
from apps.engine.audiences import Viewer
from apps.engine.events import Refusal
from tests.elemental_oblivion.conftest import World

SEATS = ["ada", "ben", "cy", "dee", "eve"]


def random_change(pick, world):
    cell = pick.randint(1 if world.state.phase == "break" else 39, world.seen.rule_count)
    numbers = [max(0, n + pick.randint(-2, 2)) for n in world.state.hierarchy.at(cell).numbers]
    return pick.choice([
        {"kind": "renumber", "rule": cell, "numbers": numbers},
        {"kind": "renumber", "rule": cell, "numbers": numbers},
        {"kind": "shift", "rule": cell, "to": max(1, cell + pick.randint(-8, 8))},
        {"kind": "repeal", "rule": cell},
        {"kind": "reword", "rule": cell, "text": "So 1.", "enforced": pick.random() < 0.5},
        {"kind": "split", "rule": cell, "text": "A.", "second": "B.", "keeps": "second"},
        {"kind": "merge", "rule": cell, "other": cell + 1, "text": "Both."},
        {"kind": "add_rule", "text": "New."},
    ])  # fmt: skip


def attempt(world, seat, move, **arguments):
    with suppress(Refusal):
        world.do(seat, move, **arguments)


def hold_a_meeting(pick, world):
    party = pick.sample(world.mages, pick.randint(2, len(world.mages)))
    with suppress(Refusal):
        world.meet(*party)
    gain, lose = pick.sample(ELEMENTS, 2)
    for motion in [
        random_change(pick, world),
        {"kind": "transfer", "gain": gain, "lose": lose},
        {"kind": "trade", "gives": {party[0]: gain, party[1]: lose}},
    ]:
        attempt(world, party[0], "motion", **motion)
    for seat in party:
        for number in (1, 2, 3):
            if pick.random() < 0.8:
                attempt(world, seat, "back", motion=number)
        attempt(world, seat, "prophesy", text="Rain.", mana=1)
    for seat in party if pick.random() < 0.7 else party[:1]:
        attempt(world, seat, "leave_meeting")


def play_a_while(pick, world):
    state = world.state
    for seat in SEATS:
        if not state.is_active(seat) and (state.phase == "waiting" or pick.random() < 0.3):
            sponsors = mages.valid_sponsors(world.state)[: mages.sponsors_needed(world.state)]
            pawns = None if state.mage(seat) else mages.suggestion(world.state, seat)
            attempt(world, seat, "join", pawns=pawns, sponsors=sponsors)
            for sponsor in sponsors:
                attempt(world, sponsor, "sponsor", mage=seat)
    for seat in world.mages:
        for proposal in state.proposals:
            if proposal.status == "voting":
                attempt(
                    world,
                    seat,
                    "vote",
                    proposal=proposal.number,
                    side=pick.choice(["for"] * 4 + ["against"]),
                )
        if state.phase == "break":
            attempt(world, seat, "propose", **random_change(pick, world))
    if state.phase == "heartbeat" and len(world.mages) > 1:
        hold_a_meeting(pick, world)
        for prophecy in world.state.prophecies if pick.random() < 0.3 else ():
            attempt(world, world.state.keeper, "fulfil", prophecy=prophecy.number)
    if pick.random() < 0.05:
        world.reseat(*pick.sample(SEATS, 2))
        world.reseat(*SEATS)


def check(world, before):
    state, rules, seen = world.state, world.state.hierarchy, world.seen
    if state.epoch == before.epoch:
        assert sum(state.strengths.values()) == sum(before.strengths.values())
    if state.phase == before.phase == "heartbeat" and state.epoch == before.epoch:
        assert all(len(mage.pawns) == len(state.mage(mage.seat).pawns) for mage in before.mages)
    if state.phase == "heartbeat" and (limits := rules.mechanism(Law.STRENGTHS)):
        assert all(
            limits.numbers[2] <= each <= limits.numbers[1] for each in state.strengths.values()
        )
    assert list(seen.hierarchy) == list(range(1, seen.rule_count + 1))
    assert len({rule.id for rule in rules.rules}) == seen.rule_count
    assert all(map(rules.has, VITAL))


@pytest.mark.parametrize("seed", range(4))
def test_random_epochs(seed):
    pick, world, beats = random.Random(seed), World(seed=seed), 0
    for _ in range(36):
        before = world.state
        play_a_while(pick, world)
        check(world, before)
        # Whoever was missing has just been invited back, so something must be due.
        assert world.state.due_at, "the game has jammed, or emptied for good"

        before, everyone = world.state, world.state.model_copy(deep=True)
        for meeting in everyone.meetings:  # left open, for the beat itself to close
            meeting.due_at = None
        world.state = everyone
        seat = next((m.present[0] for m in everyone.meetings), None)
        all_known = all(seat in meeting.present for meeting in everyone.meetings)
        effect = forecast(everyone, Viewer(seat))[1] if before.phase == "heartbeat" else None
        events = [event for event in world.beat() if event.audience.everyone]
        if effect and all_known:
            assert events[: len(effect)] == effect
            beats += 1
        check(world, before)
    assert beats >= 10
    assert world.state.epoch >= 2
    assert any(rule.history for rule in world.state.hierarchy.rules)
