from datetime import UTC, datetime

import pytest

from apps.elemental_oblivion.rules.mages import Join
from apps.elemental_oblivion.rules.ruleset import ElementalOblivion
from apps.engine.events import Refusal
from apps.engine.moves import parse
from tests.elemental_oblivion.conftest import World
from tests.support.paper import Paper


def test_the_lobby_says_what_is_short_and_deals_with_few_swaps():
    lobby = Paper(ElementalOblivion(), ["ada", "ben"])
    lobby.do("ada", "join", pawns="f a, f a fafa")
    lobby.refused("ben", "join", "write them as AAFFEEWW", pawns="AAAAXXXX")
    lobby.do("ben", "join", pawns="AEEEEWWW")
    lobby.refused("gm", "start", "short of 1 Water")
    lobby.do("gm", "deal_pawns")
    lobby.do("gm", "start")
    assert [mage.pawns for mage in lobby.view().mages.values()] == ["AAAFFFFW", "AEEEEWWW"]


def test_a_first_heartbeat_lasts_a_day_in_the_games_zone():
    world = World(now=datetime(2027, 1, 5, 1, tzinfo=UTC), zone="Asia/Tokyo")
    assert world.state.due_at == datetime(2027, 1, 7, 14, 59, tzinfo=UTC)


def test_a_group_is_judged_and_enters_together(world):
    world.do("dee", "join", pawns="AAAAFFFF", sponsors=["ada", "ben"], group=["eve"])
    world.refused(
        "eve", "join", "group's pawns", pawns="AAFFEEWW", sponsors=["ada", "cy"], group=["dee"]
    )
    world.do("eve", "join", pawns="EEEEWWWW", sponsors=["ada", "cy"], group=["dee"])
    for sponsor, newcomer in [("ada", "dee"), ("ben", "dee"), ("ada", "eve"), ("cy", "eve")]:
        assert len(world.mages) == 3
        world.do(sponsor, "sponsor", mage=newcomer)
    assert (len(world.mages), world.seen.mages["dee"].heartbeat_mana) == (5, 0)


def test_the_departed_count_for_nothing_and_return_with_their_pawns(world):
    world.carry({"kind": "add_rule", "text": "Hats."})
    world.beat()
    world.do("ada", "vote", proposal=1, side="against")
    world.do("ben", "vote", proposal=1, side="for")
    world.reseat("ben", "cy")
    world.beat()
    assert world.seen.proposals[1].status == "passed"
    world.reseat("ada", "ben", "cy")
    world.refused("ada", "call_meeting", "departed", invite=["ben"], hours=1)
    world.refused("ada", "join", "keeps their pawns", pawns="AAFFEEWW", sponsors=["ben", "cy"])
    world.do("ada", "join", sponsors=["ben", "cy"])
    for sponsor in ("ben", "cy"):
        world.do(sponsor, "sponsor", mage="ada")
    assert (world.seen.mages["ada"].status, world.seen.mages["ada"].pawns) == ("active", "AAAAFFFF")


def test_an_empty_world_ends_without_a_winner_and_waits_for_two(world):
    world.wait(days=60)
    assert (world.seen.phase, world.seen.winners, world.next_deadline()) == ("waiting", [], None)
    world.do("ada", "join")
    world.do("dee", "join", pawns="EEEEWWWW")
    assert (world.seen.phase, world.seen.epoch, world.mages) == ("heartbeat", 2, ["ada", "dee"])


def test_a_break_can_change_any_cell_within_the_games_own_limits(world):
    world.carry({"kind": "add_rule", "text": "Hats."})
    world.win()
    assert world.seen.proposals[1].status == "lapsed"
    world.refused("ada", "call_meeting", "Epoch is under way", invite=["ben"], hours=1)
    world.refused("ada", "propose", "multiple of 4", kind="renumber", rule=38, old=76, new=64)
    world.refused("ada", "propose", "Nobody could choose", kind="renumber", rule=20, old=8, new=17)
    world.do("ada", "propose", kind="reword", rule=1, text="Once upon a time.")
    world.do("ada", "propose", kind="renumber", rule=23, old=108, new=80)
    world.do("ada", "propose", kind="renumber", rule=20, old=8, new=4)
    world.refused("ben", "veto", "second part", proposal=2)
    world.wait()
    world.do("ben", "veto", proposal=2)
    world.wait()
    assert [world.seen.proposals[n].status for n in (2, 3, 4)] == ["passed", "void", "passed"]
    assert world.duties("ada") == ["Choose your pawns afresh."]
    for seat, pawns in {"ada": "AAAA", "ben": "FFFF", "cy": "EEWW"}.items():
        assert world.seen.phase == "waiting"
        world.do(seat, "join", pawns=pawns)
    assert (world.seen.epoch, list(world.seen.totals.values())) == (2, [3, 3, 3, 3])


def test_rebalancing_rolls_in_the_stated_order():
    world = World(dict.fromkeys("psel", "AAFFEEWW"))
    hands = {"p": "FFEEEEWW", "s": "AAFEEEWW", "e": "AAFFEEWW", "l": "AAFFEWWW"}
    world.do("gm", "correct", pawns=hands, reason="r")  # 6 Air, 7 Fire, 10 Earth, 9 Water
    world.set_strengths(5, 5, 15, 15)
    world.state.hierarchy.mechanism(23).numbers = [100]
    world.beat()
    world.wait()
    world.wait(dice=[3, 9, 10, 2, 2, 1, 1])
    assert [mage.pawns for mage in world.state.mages] == [
        "FFFEEEWW",
        "AAAFEEWW",
        "AAFFEEWW",
        "AAAFFEWW",
    ]
    assert [roll.sides for roll in world.rolls] == [10, 10, 10, 10, 2, 9, 9]


def test_an_applicant_whose_group_enters_without_them_is_told(world):
    world.do("dee", "join", pawns="AAAAFFFF", sponsors=["ada", "ben"], group=["eve"])
    world.do("eve", "join", pawns="AAFFEEWW", sponsors=["ada", "cy"])
    for sponsor in ("ada", "cy"):
        world.do(sponsor, "sponsor", mage="eve")
    assert world.duties("dee") == ["Choose your pawns."]


@pytest.mark.parametrize(
    "typed",
    [
        "4A 2F 1E 1W",
        "a4 f2 e1 w1",
        "4 Air, 2× fire, Earth and water",
        "w e f f air aaa",
        "Air 4, Fire 2, Earth, Water",
        "4 Air & Fire: 2 + E/W",
        "A-A-A-A-F-F-E-W",
        "air x4, fire x2, E, W",
    ],
)
def test_pawns_as_people_write_them(typed):
    assert parse(Join, {"pawns": typed}).pawns == "AAAAFFEW"


@pytest.mark.parametrize("typed", ["A4 FFEW", "4", "99A", "0A", "-4A", "mud"])
def test_pawns_that_cannot_be_read(typed):
    with pytest.raises(Refusal, match=r"Pawns: (write them as|a Mage has from)"):
        parse(Join, {"pawns": typed})
