from datetime import UTC, timedelta

import pytest

from apps.elemental_oblivion.rules.forecast import forecast
from apps.engine.audiences import Viewer
from apps.engine.context import Context
from apps.engine.dice import Dice, NoDice
from tests.elemental_oblivion.conftest import World

HAT = {"kind": "add_rule", "text": "Hats."}
SWAP = {"kind": "trade", "gives": {"ada": "air", "ben": "earth"}}


def passing(world, seat):
    (meeting,) = world.view(seat).meetings.values()
    return [camp.motion for contest in meeting.contests for camp in contest.camps if camp.passes]


def test_a_call_opens_when_all_accept_or_its_caller_begins_without_the_rest(world):
    world.do("ada", "call_meeting", invite=["ben", "cy"], hours=0.25)
    world.refused("ada", "begin_meeting", "at least one other", meeting=1)
    world.do("ben", "accept_meeting", meeting=1)
    world.refused("ben", "begin_meeting", "Only its caller", meeting=1)
    world.do("ada", "begin_meeting", meeting=1)
    assert (list(world.view("ben").meetings), world.view("cy").meetings) == ([1], {})
    assert world.wait(minutes=15)[0].text == "Minutes of Meeting 1"


def test_a_call_for_later_waits_for_its_time_and_for_everyone_to_be_free(world):
    world.do("ada", "call_meeting", invite=["ben"], hours=1, when=world.now + timedelta(minutes=30))
    world.do("ben", "accept_meeting", meeting=1)
    world.meet("ben", "cy")
    world.wait(minutes=45)
    assert world.view("ada").meetings[1].status == "called"
    world.do("ben", "leave_meeting")
    assert world.view("ada").meetings[1].status == "open"


def test_calls_are_declined_cancelled_or_lapse(world):
    for guest in ("ben", "cy"):
        world.do("ada", "call_meeting", invite=[guest], hours=1)
    world.do("ben", "call_meeting", invite=["cy"], hours=1)
    world.refused("cy", "accept_meeting", "not there", meeting=1)
    world.do("ben", "decline_meeting", meeting=1)
    world.do("ada", "cancel_meeting", meeting=2)
    assert [meeting.number for meeting in world.state.meetings] == [3]
    world.beat()
    assert world.state.meetings == []
    world.refused("ada", "call_meeting", "Hours", invite=["ben"], hours=25)
    world.refused("ada", "call_meeting", "not a Mage", invite=["dee"], hours=1)


def test_the_limit_is_checked_again_at_the_opening(world):
    world.do("ada", "call_meeting", invite=["ben"], hours=1)
    world.meet("ben", "ada")
    world.close()
    assert "is off" in world.do("ben", "accept_meeting", meeting=1)[-1].text


def test_a_pass_is_spent_on_the_next_meeting(world):
    for party in (["ada", "ben", "cy"], ["ada", "ben"]):
        world.meet(*party)
        world.close()
    world.refused("ada", "call_meeting", "can meet only", invite=["ben", "cy"], hours=1)


def test_a_motion_or_a_change_of_side_clears_the_done_marks(world):
    world.meet("ada", "ben")
    world.do("ada", "done")
    world.do("ben", "motion", **HAT)
    world.do("ben", "done")
    world.do("ada", "back", motion=1)
    assert world.view("ada").meetings[1].done == []


def test_an_abstainer_breaks_a_tie_and_otherwise_nothing_happens(world):
    world.do("gm", "correct", pawns={"cy": "FFEEEWWW"}, reason="r")
    world.meet("ben", "cy", "ada")
    world.do("ben", "motion", kind="keeper", mage="ben")
    world.do("cy", "motion", kind="keeper", mage="cy")
    world.do("ada", "abstain", contest="keeper")
    assert passing(world, "ada") == []
    world.do("ada", "abstain", contest="keeper", favour=2)
    assert passing(world, "ada") == [2]


def test_masters_need_a_pawn(world):
    world.meet("ada", "ben")
    world.do("ada", "motion", kind="keeper", mage="ada")
    world.do("ben", "abstain", contest="keeper")
    assert world.close() == []


def test_rulings_are_contested_one_by_one(world):
    world.meet("ada", "cy")
    for seat, text in [("ada", "So."), ("cy", "So."), ("ada", "And so.")]:
        world.do(seat, "motion", kind="ruling", text=text)
    assert passing(world, "ada") == [1, 3]


def test_an_agreement_binds_once_all_have_signed(world):
    world.meet("ada", "ben")
    world.do("ada", "motion", **HAT)
    world.do("ben", "motion", **SWAP)
    world.do("ada", "offer_agreement", motions=[1, 2], signers=["ben"])
    world.do("ben", "oppose", contest="trade")
    world.do("ben", "sign", agreement=1)
    world.refused("ben", "oppose", "Agreement binds", contest="trade")
    world.refused("ada", "motion", "Agreement binds", kind="add_rule", text="Caps.")
    assert world.close() == ["Proposal 1", "Done"]
    assert world.seen.proposals[1].masters == ["ada", "ben"]


def test_a_leavers_sides_stand_and_an_outcome_no_longer_legal_is_void(world):
    world.do("gm", "correct", pawns={"ada": "AFFFFFFF"}, reason="r")
    world.meet("ada", "ben")
    world.do("ada", "motion", **HAT)
    world.do("ada", "leave_meeting")
    world.do("ben", "motion", **SWAP)
    world.meet("cy", "ada")
    world.do("cy", "motion", kind="trade", gives={"ada": "air", "cy": "water"})
    assert world.close() == ["Done"]
    assert world.close() == ["Proposal 1", "Void"]
    assert world.seen.mages["ben"].pawns == "FFEEEWWW"


def test_a_transfer_counts_those_already_queued(world):
    world.set_strengths(7, 14, 12, 7)
    warm = {"kind": "transfer", "gain": "fire", "lose": "water"}
    world.meet("ada", "ben")
    world.do("ada", "motion", **warm)
    world.close()
    world.meet("ada", "cy")
    world.refused("ada", "motion", "Fire would stand at 16", **warm)


def test_a_meeting_held_elsewhere_counts_once_all_confirm(world):
    world.do("ada", "report_meeting", attendees=["ben"])
    world.do("ben", "done", meeting=1)
    world.do("ada", "motion", meeting=1, backers=["ben"], **SWAP)
    world.do("ada", "done", meeting=1)
    assert world.seen.mages["ada"].pawns == "AAAAFFFF"
    world.do("ben", "done", meeting=1)
    assert world.seen.mages["ada"].pawns == "AAAFFFFE"
    world.refused("ben", "report_meeting", "can meet only", attendees=["ada"])


def test_nobody_gives_anothers_side_in_a_live_meeting(world):
    world.meet("ada", "ben")
    world.refused("ada", "motion", "Only a report", backers=["ben"], **SWAP)


def test_outsiders_learn_nothing_until_the_minutes():
    quiet, busy = World(), World()
    busy.meet("ada", "ben")
    busy.do("ada", "motion", **HAT)
    busy.do("ada", "prophesy", text="Rain.", mana=5)
    for seat in ("cy", "gm", None):
        assert busy.view(seat) == quiet.view(seat)
    assert [e for e in busy.events if e.audience.everyone] == quiet.events


def test_spending_is_checked_at_once_and_sways_are_summed(world):
    world.prophesy("Rain.")
    world.meet("ben", "cy")
    world.do("ben", "sway_prophecy", prophecy=1, mana=-50)
    world.refused("ben", "prophesy", "your 30 Heartbeat Mana", text="Sun.", mana=31)
    world.do("cy", "sway_prophecy", prophecy=1, mana=51)
    world.close()
    assert (world.seen.prophecies[1].strength, world.seen.mages["ben"].heartbeat_mana) == (2, 30)
    world.meet("ada", "ben")
    world.do("ada", "sway_prophecy", prophecy=1, mana=-2)
    assert (world.close()[-1], world.seen.prophecies) == ("Disproved", {})


@pytest.mark.parametrize("party", [("ada", "ben"), ("ada", "ben", "cy")])
def test_an_open_meeting_changes_nothing_that_an_outsider_can_read(world, party):
    def public():
        context = Context(world.rules, "gm", world.roster, world.now, UTC, Dice(NoDice()))
        sheets = [each.values for each in world.rules.sheets(world.state, context)]
        return sheets, world.view("gm"), forecast(world.state, Viewer("gm", True))[1]

    world.beat(9)  # so that the forecast has departures to tell of
    before = public()
    world.meet(*party)
    world.do("ada", "prophesy", text="Rain.", mana=1)
    assert public() == before
    world.close()
    assert public()[0] != before[0]


def test_a_pass_is_spent_even_if_the_meeting_that_gave_it_closes_later(world):
    world.meet("ada", "ben")
    world.close()
    world.meet("ada", "ben", "cy")
    for seat in ("ada", "ben"):
        world.do(seat, "leave_meeting")
    world.meet("ada", "ben")
    world.close()
    world.close()
    assert [mage.has_pass for mage in world.state.mages] == [False, False, True]
    world.refused("ada", "call_meeting", "can meet only", invite=["ben"], hours=1)


def test_a_motion_sent_twice_is_moved_once_and_nobody_takes_two_sides(world):
    world.meet("ada", "ben")
    world.do("ada", "motion", kind="add_rule", text="Hats.")
    world.refused("ada", "motion", "moved that already", kind="add_rule", text="Hats.")
    world.do("ada", "report_meeting", attendees=["cy"])
    sides = {"meeting": 2, "backers": ["cy"], "abstainers": ["cy"]}
    world.refused("ada", "motion", "both back it and", kind="add_rule", text="Caps.", **sides)
