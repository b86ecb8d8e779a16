"""For each enforced rule, a probe plays a little and reports what it saw.

A row gives what the probe sees under the founding rule, once that rule is repealed, and once each
of its live numbers is changed. A mechanism or a live number without an entry fails the last test.
"""

from dataclasses import dataclass
from datetime import timedelta

import pytest

from apps.elemental_oblivion.rules import changes
from apps.elemental_oblivion.rules.charter import LIVE_NUMBERS, VITAL, WORDINGS, Law
from apps.engine.events import Refusal
from tests.elemental_oblivion.conftest import World

HAT = {"kind": "add_rule", "text": "Hats."}
WARM = {"kind": "transfer", "gain": "fire", "lose": "water"}


@dataclass
class Row:
    probe: object
    founding: object
    repealed: object
    renumbered: tuple


ROWS = {}


def law(which, founding, repealed=None, *renumbered):
    """Each of `renumbered` is a new value for that live number, and what is then seen."""

    def register(probe):
        ROWS[which] = Row(probe, founding, repealed, renumbered)
        return probe

    return register


def allowed(world, seat, move, **arguments):
    try:
        world.do(seat, move, **arguments)
    except Refusal:
        return False
    return True


def may_move(world, **motion):
    if not world.state.meetings:
        world.meet("ada", "ben")
    return allowed(world, "ada", "motion", **motion)


def cell(world, founding):
    return world.state.hierarchy.cell_of(founding)


def may_join(world, seat="dee", pawns="AAFFEEWW", sponsors=("ada", "ben")):
    if not allowed(world, seat, "join", pawns=pawns, sponsors=list(sponsors)):
        return False
    for sponsor in sponsors:
        allowed(world, sponsor, "sponsor", mage=seat)
    return world.state.is_active(seat)


def may_meet_again(world, *seats):
    world.meet(*seats)
    world.close()
    return allowed(world, seats[0], "call_meeting", invite=list(seats[1:]), hours=1)


def next_epoch(world):
    world.win()
    while world.state.phase != "heartbeat":
        world.wait()


for which, motion in {
    Law.REMEDIES: {"kind": "remedy", "text": "Say sorry."},
    Law.SHIFTS: {"kind": "shift", "rule": 30, "to": 31},
    Law.KEEPER: {"kind": "keeper", "mage": "ben"},
    Law.TRADES: {"kind": "trade", "gives": {"ada": "air", "ben": "earth"}},
    Law.SPLIT_AND_MERGE: {"kind": "split", "rule": 62, "text": "One.", "second": "Two."},
}.items():
    law(which, True, False)(lambda world, motion=motion: may_move(world, **motion))

for which, motion in {
    Law.ADD_AT_THE_END: HAT | {"to": 3},
    Law.REPEAL_AT_THE_BOTTOM: {"kind": "repeal", "rule": 2},
    Law.FIXED_TOP: {"kind": "shift", "rule": 2, "to": 3},
    Law.MORE_OF_THE_GAINER: {"kind": "transfer", "gain": "water", "lose": "fire"},
}.items():
    law(which, False, True)(lambda world, motion=motion: may_move(world, **motion))


@law(Law.WHOLE_QUARTERS, False, True)
def odd_size(world):
    world.win()
    return allowed(world, "ada", "propose", kind="renumber", rule=cell(world, 38), old=76, new=77)


@law(Law.AGREEMENTS, True, False)
def agreement(world):
    may_move(world, **HAT)
    return allowed(world, "ada", "offer_agreement", motions=[1], signers=["ben"])


@law(Law.WINNING, ["ada"], [])
@law(Law.WINNING_MANA, ["ada"], [], (109, []))
def winners_on_108(world):
    world.set_strengths(14, 13, 7, 6)
    world.beat()
    return world.seen.winners


@law(Law.NO_INSTANT_WIN, "void", "passed")
def lowering_the_line_to_a_leader(world):
    world.tamper(changes.Shift(rule=23, by=37))
    return world.enact({"kind": "renumber", "rule": cell(world, 23), "old": 108, "new": 80})[
        0
    ].status


@law(Law.PRIORITY, False, True)
def passes_below_the_limit(world):
    world.tamper(changes.Shift(rule=55, by=-1))
    return may_meet_again(world, "ada", "ben", "cy")


@law(Law.WORDING_LIMITS, [8, 12], [7, 8, 12, 13], (30, [7, 8, 12, 13]))
def what_ten_may_become(world):
    motion = {"kind": "renumber", "rule": cell(world, 52), "old": 10}
    return [new for new in (7, 8, 12, 13) if may_move(world, **motion, new=new)]


@law(Law.BALANCE, False, True)
def a_new_sum(world):
    return allowed(world, "gm", "correct", strengths={"air": 11}, reason="r")


@law(Law.POWERS_FOLLOW_STRENGTH, "water", "air")
def primus_when_water_is_strongest(world):
    world.set_strengths(9, 10, 10, 11)
    return world.seen.powers["primus"]


@law(Law.PAWNS, (8, False), (8, True), (4, (4, True)))
def pawns_next_epoch(world):
    next_epoch(world)
    return len(world.seen.mages["ada"].pawns), may_join(world, pawns="AFEW")


@law(Law.MEETINGS, False)
def meeting_alone(world):
    return allowed(world, "ada", "call_meeting", invite=["ada"], hours=1)


@law(Law.MASTERS, [[], ["Proposal 1"]])
@law(Law.RULE_CHANGES, [[], ["Proposal 1"]])
def who_has_the_fire(world):
    outcomes = []
    for mover, other in [("ben", "ada"), ("ben", "cy")]:
        world.meet(mover, other)
        world.do(mover, "motion", **HAT)
        outcomes.append(world.close())
    return outcomes


@law(Law.ARBITRATION, ["Proposal 1"], [])
def a_tie_of_earth(world):
    world.meet("cy", "ben")
    world.do("cy", "motion", kind="keeper", mage="cy")
    return world.close()


@law(Law.TRANSFERS, 11, 10, (2, 12))
def fire_after_a_transfer(world):
    if may_move(world, **WARM):
        world.do("ben", "back", motion=1)
    world.beat()
    return world.seen.strengths["fire"]


@law(Law.VOTING, ["modification", "voting", "passed"])
def a_proposals_life(world):
    world.carry(HAT)
    statuses = [world.seen.proposals[1].status]
    world.beat()
    statuses.append(world.seen.proposals[1].status)
    world.do("ben", "vote", proposal=1, side="for")
    world.beat()
    return [*statuses, world.seen.proposals[1].status]


@law(Law.MANA, 80, 0)
def mana(world):
    return world.seen.mages["ada"].mana


@law(Law.QUESTIONS, True, False)
def a_question(world):
    return allowed(world, "gm", "ask_question", text="Shall we date the minutes?")


@law(Law.AMENDMENT, 2, 1, (2, 3), (2, 3))
def beats_until_the_freeze(world):
    may_move(world, **HAT)
    world.close()
    for _ in range(3):
        allowed(world, "ada", "extend_proposal", proposal=1)
    while world.seen.proposals[1].status == "modification":
        world.beat()
    return world.state.beats


@law(Law.ONCE_A_BEAT, (1, 1), (2, 2), (2, (2, 1)), (2, (1, 2)))
def twice_at_one_beat(world):
    rule = cell(world, 62)
    shift, reword = (
        {"kind": "shift", "rule": rule, "to": rule - 1},
        {"kind": "reword", "rule": rule},
    )
    done = world.enact(shift, shift, reword | {"text": "One."}, reword | {"text": "Two."})
    passed = [proposal.kind for proposal in done if proposal.status == "passed"]
    return passed.count("shift"), passed.count("reword")


@law(Law.TAKING_EFFECT, [10, 11])
def a_transfer_waits(world):
    may_move(world, **WARM)
    world.do("ben", "back", motion=1)
    world.close()
    before = world.seen.strengths["fire"]
    world.beat()
    return [before, world.seen.strengths["fire"]]


@law(Law.DEPARTURE, 10, None, (3, 3))
def the_beat_at_which_cy_departs(world):
    for beat in range(1, 13):
        world.meet("ada", "ben")
        world.beat()
        if world.seen.mages["cy"].status == "departed":
            return beat
    return None


@law(Law.MAXIMUM_SIZE, (58, 11), (49, 336), (68, (52, 3)))
def the_bottom_quarter_and_the_room(world):
    bottom = min(rule.cell for rule in world.seen.hierarchy.values() if rule.quarter == 4)
    return bottom, world.state.hierarchy.room


@law(Law.SHIFT_DISTANCE, [8], [8, 9, 20], (9, [8, 9]))
def distances(world):
    return [by for by in (8, 9, 20) if may_move(world, kind="shift", rule=30, to=30 + by)]


@law(Law.NEXT_EPOCH, (2, 1))
def an_epoch_follows(world):
    next_epoch(world)
    return world.seen.epoch, world.seen.heartbeat


@law(
    Law.STRENGTHS,
    (False, False, 10),
    (True, True, 15),
    (11, (False, False, 11)),
    (16, (True, False, 10)),
    (4, (False, True, 10)),
)
def limits_and_the_reset(world):
    def may_set(**strengths):
        return allowed(world, "gm", "correct", strengths=strengths, reason="r")

    high, low = (
        may_set(air=16, fire=8, earth=8, water=8),
        may_set(air=12, fire=12, earth=12, water=4),
    )
    next_epoch(world)
    return high, low, world.seen.strengths["air"]


@law(Law.OPENING_POWERS, "air", "fire")
def primus_next_epoch(world):
    world.set_strengths(9, 11, 10, 10)
    next_epoch(world)
    return world.seen.powers["primus"]


@law(Law.PAWN_PRESENT, (False, True), (True, True), (4, (False, False)))
def pawns_in_the_room(world):
    world.do("gm", "correct", pawns={"ben": "FFFFFWWW"}, reason="r")
    return may_move(world, **WARM | {"lose": "earth"}), may_move(world, **WARM)


@law(Law.TIES_KEEP_POWERS, "water", "air")
def primus_after_drawing_level(world):
    world.set_strengths(9, 10, 10, 11)
    world.set_strengths(10, 10, 10, 10)
    return world.seen.powers["primus"]


@law(Law.NEW_PAWNS, False, True, (8, True))
def five_of_one_element(world):
    world.do("gm", "correct", pawns={"ada": "FFFFEEWW", "cy": "FFEEEWWW"}, reason="r")
    return may_join(world, pawns="AAAAAAAA")


@law(Law.REBALANCING, [6, 6, 6, 6], [7, 5, 6, 6])
def totals_next_epoch(world):
    world.do("gm", "correct", pawns={"ada": "AAAAAFFF"}, reason="r")
    next_epoch(world)
    return list(world.seen.totals.values())


@law(Law.SPONSORS, False, True, (1, True))
def one_sponsor(world):
    return may_join(world, sponsors=["ada"])


@law(Law.ACTIONS, 1, 3, (2, 2))
def three_rival_motions(world):
    world.do("gm", "correct", pawns={"cy": "AFEEEWWW"}, reason="r")
    world.meet("ada", "ben", "cy")
    for seat in world.mages:
        world.do(seat, "motion", **HAT)
    return len(world.close())


@law(Law.FOUNDERS_SPONSOR, True, False)
def founders_as_sponsors(world):
    return may_join(world)


@law(Law.ELDERS_SPONSOR, 10, None, (2, 2))
def the_beat_from_which_a_newcomer_sponsors(world):
    may_join(world)
    for beat in range(12):
        if may_join(world, "eve", sponsors=["ada", "dee"]):
            return beat
        world.meet(*world.mages)
        world.beat()
    return None


@law(Law.SPONSOR_ONCE, False, True, (2, True))
def the_same_pair_again(world):
    return may_join(world) and may_join(world, "eve")


@law(Law.PASSES, (False, True), (False, False), (1, (True, True)), (4, (True, True)))
def passes_for_two_and_for_three(world):
    return may_meet_again(world, "ada", "ben"), may_meet_again(world, "ada", "ben", "cy")


@law(Law.MEET_ONCE, False, True, (2, True))
def the_same_two_again(world):
    return may_meet_again(world, "ada", "ben")


@law(Law.MOST_MANA_WINS, ["ben", "cy"], [])
def winners_by_prophecy(world):
    world.set_strengths(9, 9, 11, 11)
    world.prophesy("a", "b", "c", fulfilled=3)
    world.beat()
    assert world.seen.phase == "break"
    return world.seen.winners


@law(Law.HEARTBEAT_MANA, 80, 0)
def heartbeat_mana(world):
    world.beat()
    return world.seen.mages["ada"].heartbeat_mana


@law(Law.PROPHECIES_END_IT, "break", "heartbeat", (51, "heartbeat"), (4, "heartbeat"))
def three_of_six(world):
    world.prophesy("a", "b", "c")
    world.beat()
    world.prophesy("d", "e", "f", fulfilled=3)
    world.beat()
    return world.seen.phase


@law(Law.PROPHESYING, 1, 0, (2, 2))
def prophecies_in_a_heartbeat(world):
    world.meet("ada", "ben")
    return sum(allowed(world, "ada", "prophesy", text="Rain.", mana=1) for _ in range(3))


@law(Law.HEART, ["Tue 23:59", "Thu 23:59", "Sun 23:59", "Tue 23:59"])
def when_it_beats(world):
    return [world.beat() and f"{world.now:%a %H:%M}" for _ in range(4)]


@law(Law.VOTES_HARDEN, False, True, (5, True))
def a_change_of_vote_six_hours_out(world):
    world.carry(HAT)
    world.beat()
    world.wait(world.state.due_at - timedelta(hours=6))
    world.do("ada", "vote", proposal=1, side="for")
    return allowed(world, "ada", "vote", proposal=1, side="against")


@law(Law.CLARIFICATIONS, (True, ["Ruled"]), (False, []))
def a_ruling_with_no_primus(world):
    world.do("gm", "correct", pawns={"cy": "FFFFEEWW"}, reason="r")
    world.set_strengths(11, 11, 9, 9)
    world.meet("cy", "ben")
    world.do("cy", "motion", kind="ruling", text="It means what I say.")
    offered = allowed(world, "ben", "motion", kind="clarification", text="Well?")
    return offered, world.close()


@law(
    Law.BREAK,
    [24, 24, "failed"],
    [],
    (1, [1, 24, "failed"]),
    (2, [24, 2, "failed"]),
    (2, [24, 24, "passed"]),
)
def the_break_with_two_vetoes(world):
    world.win()
    if world.seen.epoch == 2:
        return []
    hours = [(world.state.due_at - world.now) // timedelta(hours=1)]
    world.do("ada", "propose", **HAT)
    world.wait()
    hours.append((world.state.due_at - world.now) // timedelta(hours=1))
    for seat in ("ben", "cy"):
        world.do(seat, "veto", proposal=1)
    world.wait()
    return [*hours, world.seen.proposals[1].status]


@law(Law.NEW_POWERS_COUNT, "passed", "failed")
def a_vote_as_secundus_changes_hands(world):
    world.carry(HAT)
    world.beat()
    world.do("cy", "vote", proposal=1, side="for")  # who has Air, but no Fire
    may_move(world, **WARM)
    world.do("ben", "back", motion=1)
    world.beat()
    return world.seen.proposals[1].status


@pytest.mark.parametrize("which", ROWS, ids=lambda which: which.name)
def test_the_founding_rule_is_enforced(which):
    assert ROWS[which].probe(World()) == ROWS[which].founding


@pytest.mark.parametrize(
    "which", [each for each in ROWS if each not in VITAL], ids=lambda w: w.name
)
@pytest.mark.parametrize("how", ["repealed", "judged"])
def test_a_mechanism_can_be_switched_off(which, how):
    world, row = World(), ROWS[which]
    judged = changes.Reword(rule=which, text="Use your sense.", enforced=False)
    world.tamper(changes.Repeal(rule=which) if how == "repealed" else judged)
    seen = row.probe(world)
    assert seen != row.founding
    # Without a Maximum Size the Quarters depend on the count of rules, which a repeal changes.
    assert seen == row.repealed or (which, how) == (Law.MAXIMUM_SIZE, "judged")


@pytest.mark.parametrize("which", sorted(VITAL), ids=lambda which: which.name)
def test_a_vital_rule_stays_enforced_even_in_a_break(world, which):
    world.win()
    world.refused("ada", "propose", "stay enforced", kind="repeal", rule=int(which))
    world.refused(
        "ada", "propose", "stay enforced", kind="reword", rule=int(which), text="x", enforced=False
    )


@pytest.mark.parametrize(
    ("which", "index"),
    [(which, index) for which, row in ROWS.items() for index in range(len(row.renumbered))],
)
def test_a_live_number_changes_both_the_text_and_the_play(which, index):
    world, row = World(), ROWS[which]
    rule, (value, seen) = world.seen.hierarchy[which], row.renumbered[index]
    new = [value if place == index else number for place, number in enumerate(rule.numbers)]
    world.tamper(changes.Renumber(rule=which, old=rule.numbers, new=new))
    assert world.seen.hierarchy[which].text != rule.text
    assert str(value) in world.seen.hierarchy[which].text
    assert row.probe(world) == seen != row.founding


def test_every_rule_is_labelled_and_every_enforced_one_has_its_probe(world):
    rules = world.seen.hierarchy
    assert list(rules) == list(WORDINGS) == list(range(1, 66))
    assert {cell for cell, rule in rules.items() if rule.enforced} == set(ROWS)
    assert [cell for cell, rule in rules.items() if not rule.enforced] == [
        1,
        2,
        3,
        4,
        5,
        6,
        11,
        47,
        56,
    ]
    for which, row in ROWS.items():
        assert len(row.renumbered) == len(LIVE_NUMBERS.get(which, ()))
