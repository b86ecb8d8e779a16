import pytest

from apps.elemental_oblivion.rules import changes
from tests.elemental_oblivion.conftest import World

HAT = {"kind": "add_rule", "text": "Wear 10 hats. [Not 11.]"}


def founding_cells(world, *cells):
    return [world.seen.hierarchy[cell].founding_cell for cell in cells]


def test_a_moved_rule_is_lifted_out_and_a_proposal_follows_it(world):
    world.enact(
        {"kind": "shift", "rule": 60, "to": 64},
        {"kind": "shift", "rule": 62, "to": 59},
        {"kind": "renumber", "rule": 62, "old": 6, "new": 1},
    )
    assert founding_cells(world, 58, 59, 60, 61, 64) == [62, 58, 59, 61, 60]
    assert world.seen.hierarchy[58].text.startswith("In the last 1 hour of")
    assert len(world.seen.hierarchy[58].history) == 2


def test_a_change_that_has_become_illegal_is_void_with_its_reason(world):
    _, repeal = world.enact({"kind": "shift", "rule": 58, "to": 57}, {"kind": "repeal", "rule": 58})
    assert repeal.status == "void"
    assert "only rules in the bottom Quarter" in repeal.verdict


def test_limits_that_todays_strengths_lie_outside_are_void(world):
    world.set_strengths(7, 7, 13, 13)
    (proposal,) = world.enact({"kind": "renumber", "rule": 41, "old": 15, "new": 12})
    assert (proposal.status, "above 12" in proposal.verdict) == ("void", True)


@pytest.mark.parametrize(
    ("motion", "because"),
    [
        ({"kind": "renumber", "rule": 23, "old": 108, "new": 107}, "is fixed"),
        ({"kind": "renumber", "rule": 55, "old": 1, "new": 0}, "stay playable"),
        ({"kind": "renumber", "rule": 64, "old": 24, "new": 1}, "which one number"),
        ({"kind": "shift", "rule": 20, "to": 19}, "from 21 to 28"),
        ({"kind": "shift", "rule": 65, "to": 66}, "from 57 to 64"),
        ({"kind": "merge", "rule": 58, "other": 57, "text": "x"}, "cannot be merged"),
        ({"kind": "repeal", "rule": 61}, "stay enforced"),
        ({"kind": "repeal", "rule": 66}, "from 1 to 65"),
    ],
)
def test_illegal_motions(world, motion, because):
    world.meet("ada", "ben")
    world.refused("ada", "motion", because, **motion)


def test_a_repeated_number_is_picked_by_index(world):
    world.enact({"kind": "renumber", "rule": 64, "old": 24, "new": 12, "index": 2})
    assert world.seen.hierarchy[64].numbers == [24, 12, 1]


def test_a_reworded_rule_keeps_its_numbers_live(world):
    text = "Rest: 1 hour to ask, 24 hours to object, bearing 1."
    world.enact({"kind": "reword", "rule": 64, "text": text, "numbers": [1, 12, 1]})
    world.enact({"kind": "renumber", "rule": 64, "numbers": [5, 12, 0]})
    rule = world.seen.hierarchy[64]
    assert rule.text == "Rest: 5 hours to ask, 12 hours to object, bearing 0."
    assert "For 5 hours" in rule.applied_as


def test_rewording_the_heart_moves_the_next_beat(world):
    text = world.seen.hierarchy[61].text
    world.enact({"kind": "reword", "rule": 61, "text": text, "days": ["saturday"], "time": "09:00"})
    assert world.seen.hierarchy[61].text == "The Heart beats at 09:00 on Saturdays."
    assert f"{world.state.due_at:%a %H:%M}" == "Sat 09:00"


def test_a_merge_keeps_both_mechanisms_and_a_split_gives_them_to_one_half(world):
    world.enact({"kind": "merge", "rule": 62, "other": 60, "text": "Once, and 6 hours."})
    assert (world.seen.rule_count, world.seen.hierarchy[60].numbers) == (64, [1, 6])
    world.enact({"kind": "split", "rule": 60, "text": "Hm.", "second": "1, 6.", "keeps": "second"})
    assert (world.seen.hierarchy[60].enforced, world.seen.hierarchy[65].numbers) == (False, [1, 6])


def test_a_new_rule_is_judged_has_counters_and_needs_room(world):
    world.enact(HAT | {"counters": {"Hats": "mage"}})
    world.enact({"kind": "renumber", "rule": 66, "old": 10, "new": 3})
    world.refused(
        "ada", "set_counter", "Only the Keeper", counter="hats", mage="ada", value=1, reason="r"
    )
    world.do("gm", "set_counter", counter="hats", mage="ada", value=2, reason="r")
    rule = world.seen.hierarchy[66]
    assert (rule.text, rule.enforced, rule.counters[0].values) == (
        "Wear 3 hats. [Not 11.]",
        False,
        {"ada": 2, "ben": 0, "cy": 0},
    )
    world.tamper(changes.Renumber(rule=38, old=[76], new=[68]))
    assert [each.status for each in world.enact(HAT, HAT, HAT)] == ["passed", "passed", "void"]


def test_masters_amend_and_withdraw_only_unanimously(world):
    world.carry(HAT)
    world.do("ada", "amend_proposal", proposal=1, kind="add_rule", text="Caps.")
    world.do("ben", "consent", proposal=1)
    assert world.seen.proposals[1].text != "Caps."
    world.refused("cy", "consent", "has changed", proposal=1, shown="stale")
    world.do("cy", "consent", proposal=1)
    assert world.seen.proposals[1].text == "Caps."
    world.refused("ada", "amend_proposal", "same sort", proposal=1, kind="keeper", mage="ada")
    for seat in world.mages:
        assert world.seen.proposals[1].status == "modification"
        world.do(seat, "withdraw_proposal", proposal=1)
    assert world.seen.proposals[1].status == "withdrawn"


def test_a_minor_edit_keeps_every_figure(world):
    world.refused("ada", "offer_edit", "every figure", rule=23, text="Reach 100 mana to win.")
    world.do("ada", "offer_edit", rule=23, text="Reach 108 mana to win.")
    world.do("gm", "answer_edit", edit=1)
    world.tamper(changes.Renumber(rule=23, old=[108], new=[120]))
    assert world.seen.hierarchy[23].text == "Reach 120 mana to win."


def test_a_mage_keepers_mark_waits_and_primus_can_overturn_it(world):
    world.enact({"kind": "keeper", "mage": "ada"})
    world.prophesy("a", "b", "c")
    for number in (1, 2, 3):
        world.do("ada", "fulfil", prophecy=number)
    world.enact({"kind": "overturn", "prophecy": 3})
    world.beat()
    assert world.seen.phase == "heartbeat"
    world.do("ada", "fulfil", prophecy=3)
    assert [world.beat() and world.seen.phase for _ in range(3)] == [
        "heartbeat",
        "heartbeat",
        "break",
    ]


def test_a_playing_host_corrects_only_by_remedy():
    world = World({"gm": "AAAAFFFF", "ada": "EEEEWWWW"})
    world.refused("gm", "correct", "moves a remedy", strengths={"air": 9, "fire": 11}, reason="r")
    world.enact({"kind": "remedy", "text": "A slip.", "strengths": {"air": 9, "fire": 11}})
    assert world.seen.powers["primus"] == "fire"


def test_no_changes_together_can_leave_every_epoch_won_at_its_first_beat(world):
    world.tamper(changes.Renumber(rule=41, old=[10, 15, 5], new=[14, 15, 5]))
    world.meet("ada", "ben")
    world.refused("ada", "motion", "Every Epoch would end", kind="repeal", rule=64)


def test_a_break_cannot_hand_everyone_the_next_epoch(world):
    world.win()
    world.do("ada", "propose", kind="renumber", rule=20, old=8, new=11)
    world.wait(days=2)
    assert world.seen.proposals[1].status == "void"


def test_the_tally_is_in_the_element_that_the_beat_will_count(world):
    world.carry(HAT)
    world.beat()
    world.meet("ada", "ben")
    world.do("ben", "motion", kind="transfer", gain="fire", lose="water")
    world.close()
    assert (world.seen.powers["secundus"], world.seen.proposals[1].element) == ("fire", "air")


def test_the_record_shows_a_rule_as_it_will_read(world):
    text = "As rule 6 demands, votes harden 6 hours before."
    world.carry({"kind": "reword", "rule": 62, "text": text, "numbers": [12]})
    assert "As rule 6 demands, votes harden 12 hours before." in world.events[-1].cards[1].lines[0]


def test_a_remedy_leaves_alone_a_transfer_made_during_its_vote(world):
    world.carry({"kind": "remedy", "text": "A slip.", "strengths": {"air": 11, "earth": 9}})
    world.beat()
    world.do("ada", "vote", proposal=1, side="for")
    world.meet("ada", "ben")
    world.do("ben", "motion", kind="transfer", gain="fire", lose="water")
    world.beat()
    assert list(world.seen.strengths.values()) == [11, 11, 9, 9]


def test_proposals_of_one_beat_keep_the_cells_that_were_voted_on(world):
    first, second, third = world.enact(
        {"kind": "repeal", "rule": 58},
        {"kind": "repeal", "rule": 62},
        {"kind": "renumber", "rule": 62, "old": 6, "new": 7},
    )
    assert (first.gist, second.gist) == ("repeal rule 58", "repeal rule 62")
    assert "that was to repeal rule 61" in second.verdict
    assert "no longer in the Hierarchy" in third.verdict


def test_a_figure_with_a_comma_is_a_number(world):
    world.enact({"kind": "add_rule", "text": "Own 1,000 hats, 2.5 pies and 10 socks by 12:30."})
    world.enact({"kind": "renumber", "rule": 66, "old": 1000, "new": 1200})
    assert world.seen.hierarchy[66].text == "Own 1,200 hats, 2.5 pies and 10 socks by 12:30."


def test_an_edited_rule_shows_how_it_is_still_enforced(world):
    text = world.seen.hierarchy[23].text
    world.do("ada", "offer_edit", rule=23, text=text.replace("at least", "at most"))
    world.do("gm", "answer_edit", edit=1)
    assert world.seen.hierarchy[23].applied_as == text


def test_a_master_takes_back_only_their_own_agreement(world):
    world.carry({"kind": "add_rule", "text": "Hats."})
    world.do("ada", "withdraw_proposal", proposal=1)
    world.do("ben", "consent", proposal=1)
    world.do("ben", "consent", proposal=1, agree=False)
    assert world.state.proposals[0].request.agreed == ["ada"]
    world.do("ben", "consent", proposal=1, agree=False)
    assert world.state.proposals[0].request is None
