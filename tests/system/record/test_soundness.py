"""No move leaves the state wrong. The simulation searches for more."""

import pytest

from apps.aglaia_crafting.rules.orders import WithdrawOrder
from apps.engine.events import Event, RewindGame
from tests.crm_domains.conftest import Realm, improve
from tests.elemental_oblivion.conftest import World
from tests.support.factories import GameFactory
from tests.support.games import do, url, view, voyage
from tests.system.record.conftest import told, turn


def test_all_of_a_destroyed_domain_ends_and_its_partners_are_told(nations, cast):
    do(nations, "gm", "set_tribute", domain="Arden", partner="Brill", talents=3, reason="r")
    assert view(nations).domains["Brill"].tribute_due == {"Arden": 3}
    assert "Arden now owes Brill 3 Talents" in told(cast.ben)
    do(nations, "s1", "order", domain="Arden", dragons_at_war=2)
    turn(nations)
    do(nations, "gm", "grant_raid", domain="Arden", talents=9)
    aim = {"effect": "damage", "attribute": "wits", "ability": "war"}
    do(nations, "s3", "intervene", hero="Wick", domain="Arden", **aim)
    do(nations, "gm", "destroy", domain="Arden", reason="r")
    arden = view(nations).domains["Arden"]
    assert (arden.tribute_owed, arden.raids, arden.dragons_at_war) == ({}, 0, 0)
    assert "with Arden has ended" in told(cast.ben)
    assert "Wick's intervention in Arden can no longer happen" in told(cast.cy)


@pytest.mark.parametrize(("chooses", "kept"), [(True, "Ninth"), (False, "First")])
def test_a_smaller_army_keeps_one_dragon_and_loses_its_muster(chooses, kept):
    realm, dragons = Realm(), [{"name": name, "train": "1"} for name in ("First", "Ninth")]
    realm.do("gm", "amend", sheet="domain-1", values={"dragons": dragons}, reason="r")
    realm.do("ada", "muster", domain="Arden", troops=3, gear=3, value=1)
    realm.set(military=1)
    assert realm.state.domains[0].muster.troops == 0
    assert "Choose which Dragons Arden keeps, before the season is rolled." in realm.duties("ada")
    realm.refused(
        "ada", "order", "all named", domain="Arden", works=[{"kind": "train", "what": "Ninth"}]
    )
    if chooses:
        realm.do("ada", "keep_dragons", domain="Arden", dragons=["Ninth"])
    realm.order()
    realm.season()
    assert [each.name for each in realm.state.domains[0].dragons] == [kept]


def test_a_correction_is_not_replayed_over_a_different_figure(ship, cast):
    do(ship, "s1", "gather")
    turn(ship, 60, 40, 1)
    do(ship, "gm", "correct", creator="s1", influence=50, reason="r")
    do(ship, "gm", "reopen_turn", reason="r")
    do(ship, "gm", "set_difficulty", creator="s1", modifier=40)
    do(ship, "gm", "post_turn")
    assert view(ship).creators["s1"].influence == 80
    assert "(correct) no longer fits" in told(cast.host)
    assert ["is undone: " in told(user) for user in (cast.ada, cast.ben)] == [True, False]


def test_a_locked_turn_is_locked_still_after_the_one_before_is_posted_again(
    ship, cast, visit, time_machine
):
    do(ship, "s1", "gather")
    turn(ship, 20)
    do(ship, "gm", "create_creator", name="Late", type="peasant")
    do(ship, "s1", "gather")
    time_machine.move_to(ship.next_deadline, tick=False)
    do(ship, "gm", "chat", text="Locked.")
    before = view(ship)
    do(ship, "gm", "reopen_turn", reason="r")
    assert "set aside" in visit(cast.host).open(url(ship, "aglaia/creators/gm/")).text
    do(ship, "gm", "post_turn")
    assert (view(ship).phase, view(ship)) == ("locked", before)


def test_a_rolled_season_is_posted_though_its_only_order_has_gone():
    realm = Realm()
    realm.order()
    realm.roll()
    realm.do("gm", "destroy", domain="Arden", reason="r")
    realm.do("gm", "post_turn")
    assert (realm.state.season, realm.rules.sealed_rolls(realm.state)) == (2, frozenset())


def test_one_belief_sways_by_its_essence_however_often_it_is_invoked():
    realm = Realm()
    realm.set(power=4, magnitude=4)
    for _ in range(2):
        realm.charm("belief", domain="Arden", trait="power", amount=2)
    realm.order()
    assert "Belief can sway Power by only +2" in realm.season()


def test_an_order_can_spend_a_belief_that_awaits_its_ruling(nations, cast):
    do(nations, "gm", "define_charm", name="Awe", essence=2, effect="belief")
    do(nations, "s1", "invoke", charm="Awe", domain="Arden", trait="power", amount=2)
    do(nations, "s1", "order", domain="Arden", works=[improve("military", 41)])
    do(nations, "gm", "rule_charm", number=nations.state["last_number"], allow=False)
    assert "no longer fits, and will be cut" in told(cast.ada)


def test_with_every_creator_out_the_desk_ends_the_cycle(ship, cast, visit):
    for seat in ("s1", "s2"):
        do(ship, "gm", "correct", creator=seat, out=True, reason="r")
    visit(cast.host).open(url(ship)).click("Open the desk").press("End the cycle")
    do(ship, "gm", "edit_world", world=1, name="Home")
    do(ship, "gm", "next_cycle")
    assert (view(ship).cycle, view(ship).here.name) == (2, "Home")


def test_the_ship_waits_when_its_only_fresh_order_is_sent_back(ship):
    do(ship, "s2", "gather", standing=True)
    do(ship, "s2", "withdraw_order")
    do(ship, "s1", "gather")
    do(ship, "gm", "lock_turn")
    do(ship, "gm", "return_order", creator="s1", reason="r")
    do(ship, "gm", "chat", text="Later", now=ship.next_deadline)
    assert (view(ship).turn, view(ship).phase, view(ship).creators["s2"].order) == (
        1,
        "orders",
        None,
    )


def test_a_seat_that_is_being_handed_over_counts_against_the_limit(cast, visit):
    game = voyage(cast, seat_limit=2, is_public=True, admission="open")
    do(game, "s2", "leave")
    do(game, "gm", "settle_seat", seat="s2", fate="hand_over")
    assert "This game is full" in visit(cast.outsider).open(url(game, "join/")).text
    visit(cast.outsider).open(f"/seat/{game.seats.get(key='s2').claim.token}/").press("my seat")
    assert game.seats.filter(present=True).count() == 3


def test_a_break_makes_two_changes_to_one_rule():
    world = World()
    world.win()
    world.do("ada", "propose", kind="reword", rule=47, text="This World is called Hat.")
    world.do("ben", "propose", kind="reword", rule=47, text="This World is called Cap.")
    world.wait(hours=48)
    assert [each.status for each in world.seen.proposals.values()] == ["passed", "passed"]


def test_a_move_can_order_a_rewind(ship, monkeypatch):
    do(ship, "s1", "gather")
    order = RewindGame(ship.last_entry, "So ruled.")
    ruling = Event(kind="ruling", text="Back!", effects=(order,))
    monkeypatch.setattr(WithdrawOrder, "play", lambda *_: [ruling])
    do(ship, "s2", "withdraw_order")
    assert (ship.rewinds, view(ship).creators["s1"].order) == (1, None)


def test_a_retirement_outlasts_a_reopening_though_the_seat_is_played_again(cast):
    game = voyage(cast)
    do(game, "s2", "gather")
    do(game, "gm", "roll_turn")
    do(game, "gm", "remove_seat", seat="s1", reason="Gone")
    do(game, "gm", "post_turn")
    for fate in ("retire", "play"):
        do(game, "gm", "settle_seat", seat="s1", fate=fate)
    do(game, "gm", "reopen_turn", reason="Typo")
    do(game, "gm", "post_turn")
    assert list(view(game).creators) == ["s2"]


def test_a_lock_that_no_longer_fits_does_not_keep_a_later_one_from_being_made(cast):
    game = voyage(cast)
    for seat, move in [("s1", "gather"), ("gm", "roll_turn"), ("gm", "post_turn")]:
        do(game, seat, move)
    for seat, move in [("s2", "gather"), ("gm", "lock_turn"), ("s2", "leave")]:
        do(game, seat, move)
    do(game, "s1", "gather")
    do(game, "gm", "lock_turn")
    do(game, "gm", "reopen_turn", reason="Typo")
    do(game, "gm", "post_turn")
    assert view(game).phase == "locked"


def test_a_domain_outlasts_a_reopening_though_its_founder_has_left(nations):
    do(nations, "s1", "order", domain="Arden")
    turn(nations)
    do(nations, "s3", "apply", name="Late", leader={"name": "Lord"})
    do(nations, "gm", "approve", domain="Late")
    do(nations, "s3", "leave")
    do(nations, "gm", "reopen_turn", reason="Typo")
    do(nations, "gm", "post_turn")
    assert "Late" in view(nations).domains


@pytest.mark.parametrize("locked", [False, True])
def test_a_leavers_order_stays_void_after_a_reopening_though_the_seat_is_played_again(cast, locked):
    game = voyage(cast)
    for seat, move in [("s1", "gather"), ("gm", "roll_turn"), ("gm", "post_turn")]:
        do(game, seat, move)
    do(game, "s2", "gather", standing=True)
    do(game, "s1", "gather")
    do(game, "s2", "leave")
    if locked:
        do(game, "gm", "lock_turn")
    do(game, "gm", "settle_seat", seat="s2", fate="play")
    before = view(game).creators
    for _ in range(2):
        do(game, "gm", "reopen_turn", reason="Typo")
        do(game, "gm", "post_turn")
        assert (view(game).creators, before["s2"].order) == (before, None)


def test_a_reopening_keeps_what_a_former_gm_did_as_a_gm(nations):
    do(nations, "s1", "order", domain="Arden")
    do(nations, "gm", "appoint_gm", seat="s2")
    turn(nations)
    do(nations, "s2", "describe_domain", domain="Arden", description="Green.")
    do(nations, "gm", "remove_seat", seat="s2", reason="Gone")
    do(nations, "gm", "reopen_turn", reason="Typo")
    do(nations, "gm", "post_turn")
    assert view(nations).domains["Arden"].description == "Green."


def test_a_leavers_moves_keep_their_name_and_a_spent_parking_is_not_told_again(cast, visit):
    game = voyage(cast)
    for seat, move in [("s1", "gather"), ("gm", "roll_turn"), ("gm", "post_turn")]:
        do(game, seat, move)
    do(game, "s2", "gather")
    do(game, "s2", "leave")
    for fate in ("park", "play"):
        do(game, "gm", "settle_seat", seat="s2", fate=fate)
    host = visit(cast.host)
    assert "ben: gather" in host.open(url(game, "reopen/")).text
    do(game, "gm", "reopen_turn", reason="Typo")
    do(game, "gm", "post_turn")
    journal = host.open(url(game, "table/")).click("Journal and rewind").text
    assert ("· ben ·" in journal, "(by the GMs) ·" in journal) == (True, False)
    assert host.open(url(game)).text.count("host parks") == 1  # the void one


def test_a_domain_outlasts_a_reopening_though_its_founder_applied_before_and_has_left(nations):
    do(nations, "s3", "apply", name="Carrow", leader={"name": "Lord"})
    do(nations, "s1", "order", domain="Arden")
    turn(nations)
    do(nations, "gm", "approve", domain="Carrow")
    do(nations, "s3", "leave")
    do(nations, "gm", "reopen_turn", reason="Typo")
    assert not view(nations, "gm").applications
    do(nations, "gm", "post_turn")
    assert "Carrow" in view(nations).domains


def test_a_retired_mage_stays_on_record_when_the_worlds_sheets_are_corrected(nomic):
    def amend(sheet, **values):
        do(nomic, "gm", "amend", sheet=sheet, reason="r", values=values)

    pair = [{"mages": ["s1", "s2"]}]
    amend("world", winners=["s1", "s2"], sponsorships=pair, gatherings=pair)
    amend("prophecies", prophecies=[{"text": "Rain.", "prophet": "s2", "strength": 1}])
    do(nomic, "s2", "leave")
    do(nomic, "gm", "settle_seat", seat="s2", fate="retire")
    amend("world", heartbeat=5)
    amend("prophecies", prophecies=[{"text": "Snow.", "prophet": "s2", "strength": 1}])
    state = nomic.state
    assert [state["winners"], *state["sponsorships"], *state["gatherings"]] == [["s1", "s2"]] * 3
    assert state["prophecies"][0]["prophet"] == "s2"


def test_a_gm_is_asked_to_start_though_every_creator_is_out(cast, visit):
    game = GameFactory(host=cast.host, players=[cast.ada])
    do(game, "s1", "create_creator", name="Mira", type="crafter")
    do(game, "gm", "amend", sheet="creator-s1", reason="r", values={"out": True})
    assert "Start the voyage" in visit(cast.host).open(url(game)).text


def test_a_move_is_made_again_with_its_arguments_in_their_order(nations):
    do(nations, "s1", "order", domain="Arden")
    turn(nations)
    shares = {"storyteller": 1, "s3": 1, "s1": 1}  # PostgreSQL would put the shortest first
    do(nations, "gm", "set_claimants", domain="Arden", shares=shares)
    before = [*view(nations).domains["Arden"].claimants]
    do(nations, "gm", "reopen_turn", reason="Typo")
    do(nations, "gm", "post_turn")
    assert [*view(nations).domains["Arden"].claimants] == before
    assert [*nations.entries.filter(move="set_claimants").last().arguments["shares"]] == [*shares]
