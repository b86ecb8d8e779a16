from datetime import timedelta

import pytest

from apps.engine.audiences import Viewer
from apps.engine.events import Refusal
from tests.fairy_flows.conftest import Glade, faces


def test_acting_takes_the_easiest_way(glade):
    glade.refused("ada", "act", "Make a connection first", character="Ivy", target="Wren")
    glade.place("fast diode", "Wren", "Ivy", 25)
    glade.place("fast diode", "Ivy", "Beast", 20)
    assert glade.roll("Wren", "act", 20, target="Beast").success
    glade.refused("gm", "act", "no way to reach", character="Beast", target="Wren")
    assert glade.roll("Ivy", "act", target="Wren").needed == 26
    glade.place("slow connection", "Wren", "Ivy")
    roll = glade.roll("Ivy", "act", 23, target="Wren")
    assert (roll.total, roll.needed) == (20, 20)
    glade.place("fast diode", "Wren", "Ivy", 20)
    roll = glade.roll("Ivy", "act", 23, target="Wren")
    assert (roll.total, roll.needed) == (23, 21)
    glade.do("gm", "set_difficulty", difficulty=24)
    assert glade.roll("Wren", "act", target="Ivy").needed == 24
    assert glade.roll("Wren", "connect", to="Rill", speed="fast").needed == 20


def test_interference_borrows_one_action_and_closes_on_time(glade):
    glade.place("fast connection", "Ivy", "Beast")
    glade.roll("Beast", "cast", 22, spell="Glare")
    against = {"character": "Ivy", "target": "Beast"}
    glade.refused("gm", "interfere", "no way to reach", character="Wren", target="Beast")
    glade.refused("gm", "interfere", "their own", character="Beast", target="Beast")
    glade.do("ada", "interfere", dice=faces(22), **against)
    assert glade.who("Ivy").spells == ["Glare"]
    glade.do("ada", "interfere", dice=faces(23), **against)
    assert glade.who("Ivy").spells == []
    glade.refused("ada", "interfere", "and the next", **against)
    glade.roll("Beast", "act", 22, target="Ivy")
    assert not glade.who("Ivy").may_act
    glade.wait(hours=23)
    assert glade.scene.deeds
    glade.wait(hours=1)
    glade.refused("ada", "interfere", "No such act", **against)


def test_leaving_ends_links_tokens_and_spells_but_escapes_nothing(glade):
    glade.place("slow connection", "Ivy", "Beast")
    glade.tokens("Beast", power=2)
    glade.roll("Beast", "cast", spell="Glare", power=2)
    glade.roll("Beast", "act", 24, target="Ivy")
    glade.do("gm", "leave_scene", character="Beast")
    web = glade.scene.web
    assert (web.links, web.spells, web.total("power"), len(glade.scene.deeds)) == ([], [], 0, 1)
    glade.do("ada", "interfere", character="Ivy", target="Beast", dice=faces(25))
    assert not glade.scene.deeds
    glade.tokens("Ember", power=9)
    glade.do("gm", "enter", character="Beast", scene=1, dice=[])
    assert not glade.who("Beast").may_act


def test_a_round_ends_on_time_but_never_before_someone_acts(glade):
    glade.wait(days=30)
    assert (glade.scene.round, glade.next_deadline()) == (1, None)
    glade.do("ada", "connect", character="Ivy", to="Beast", speed="fast")
    assert glade.duties("gm") == ["Every player has acted in “Glade”."]
    assert glade.next_deadline().at == glade.now + timedelta(hours=48)
    glade.wait(days=30)
    assert glade.duties("ada") == ["Ivy has an action in “Glade”."]
    glade.refused("gm", "next_round", "ended already", scene=1, round=1)


def test_tokens_come_down_diodes_once_and_spells_sleep_without_them(glade):
    for pair in [("Ember", "Wren"), ("Ember", "Rill"), ("Wren", "Ivy"), ("Rill", "Ivy")]:
        glade.place("fast diode", *pair)
    glade.place("slow connection", "Ember", "Beast")
    glade.do("gm", "source", character="Ember", dice=[])
    glade.do("gm", "source", character="Murk", dice=[])
    glade.refused("ada", "source", "Only spark", character="Ivy")
    assert [glade.who(name).power for name in ("Ivy", "Beast")] == [1, 0]
    assert glade.who("Murk").mist == 1
    glade.roll("Wren", "cast", spell="Light", power=1)
    assert [glade.who(name).spells for name in ("Ivy", "Ember")] == [["Light"], []]
    glade.refused("gm", "deplete", "upstream", character="Beast", target="Ember")
    glade.roll("Ivy", "deplete", target="Ember")
    assert glade.who("Ivy").spells == []
    glade.tokens("Ember", power=1)
    assert glade.who("Ivy").spells == ["Light"]
    spell = glade.scene.web.spells[0].number
    glade.refused("ada", "end_spell", "do not play", spell=spell)
    glade.do("gm", "end_spell", spell=spell)
    assert glade.who("Ivy").spells == []


def test_a_nicknob_moves_tokens(glade):
    glade.do("gm", "add_thing", name="Well", power=6)
    glade.place("fast connection", "Tock", "Well")
    glade.place("fast diode", "Well", "Ivy")
    glade.place("slow connection", "Well", "Beast")
    for holder, to, power, why in [
        ("Well", "Beast", 2, "one token at a time"),
        ("Well", "Wren", 1, "No connection or diode"),
        ("Well", "Ivy", 7, "holds 6 power"),
    ]:
        glade.refused("gm", "move_tokens", why, character="Tock", holder=holder, to=to, power=power)
    glade.roll("Tock", "move_tokens", holder="Well", to="Ivy", power=3)
    glade.roll("Tock", "move_tokens", holder="Well", to="Beast", power=1)
    assert [glade.who(name).power for name in ("Tock", "Ivy", "Beast")] == [2, 5, 1]
    glade.do("gm", "next_round", scene=1)
    back = {"holder": "Ivy", "to": "Well", "power": 1}
    glade.refused("gm", "move_tokens", "runs the other way", character="Tock", **back)
    glade.refused("ada", "move_tokens", "Only a nicknob", character="Ivy", **back)


def test_burn_on_entering_and_at_the_end_of_a_dreamlike_scene(glade):
    glade.tokens("Ember", power=6, mist=5)
    glade.do("ben", "create_character", name="Ash", kind="mortal")
    glade.do("ben", "enter", character="Ash", scene=1, dice=[2, 3, 2])
    assert glade.who("Ash").burns == ["dazed"]
    glade.place("fast diode", "Ember", "Ivy")
    glade.do("gm", "resolve_flow", scene=1, fizzled=True, dice=[3, 1, 3])
    assert glade.who("Ivy").burns == ["changed in spirit"]
    assert "Glade was dreamlike." in glade.duties("gm")
    glade.do("gm", "keep_real", scene=1, real=["The sea"])
    assert glade.duties("gm") == ["No scene is open."]
    glade.do("gm", "clear_burns", character="Ivy")
    assert (glade.who("Ivy").burns, glade.statuses(1)) == ([], ["ended"])


def test_flows_are_sharpened_and_forced_shut_only_with_the_gms_word(glade):
    assert not glade.roll("Ivy", "sharpen", 22, flow="Who?").success
    glade.roll("Ivy", "sharpen", 23, flow="Who?")
    glade.roll("Tock", "force_shut", 20)
    glade.roll("Tock", "force_shut", 20)
    assert glade.scene.flows == ["What now?"]
    glade.do("gm", "rule_bid", scene=1)
    glade.do("gm", "rule_bid", scene=1, confirm=False)
    assert (glade.scene.flows, glade.scene.ending) == (["What now?", "Who?"], None)
    glade.do("gm", "rule_bid", scene=1)
    assert glade.view().deeper_flows == {1: "Who?"}
    glade.do("gm", "open_scene", name="Again", deeper=1)
    assert (glade.view().scenes[2].flow, glade.view().deeper_flows) == ("Who?", {})
    glade.refused("gm", "resolve_flow", "Either give", scene=2)


def test_a_private_scene_leaves_no_trace_in_another_view(glade):
    glade.do("ada", "leave_scene", character="Ivy")
    before, start = glade.view("ben"), len(glade.events)
    stage = glade.rules.stage(glade.state)
    glade.do("gm", "open_scene", name="Cellar", flow="Who is there?", cast=["Ivy"], private=True)
    glade.do("ada", "cast", character="Ivy", spell="Hush", dice=faces(25))
    glade.wait(hours=24)
    assert (glade.view("ben"), glade.rules.stage(glade.state)) == (before, stage)
    told = [each.audience for each in (*glade.events[start:], *glade.rolls)]
    assert not any(audience.admits(Viewer("ben")) for audience in told)
    glade.do("ben", "create_character", name="Ash", kind="mortal")
    glade.refused("ben", "enter", "no scene 2", character="Ash", scene=2)


def test_characters(glade):
    glade.refused("ada", "create_character", "You play Ivy", name="Fern", kind="mortal")
    glade.refused("ben", "create_character", "already a character", name=" IVY", kind="mortal")
    glade.refused("ben", "create_character", "link's number", name="Link 3", kind="mortal")
    glade.refused("gm", "act", "do not play", character="Ivy", target="Ivy")
    glade.refused("gm", "open_scene", "must leave it first", name="Two", flow="?", cast=["Ivy"])
    glade.refused("ada", "revise", "has been in a scene", character="Ivy", praxis=5)
    glade.do("gm", "correct", character="Ivy", praxis=3, reason="She has studied.")
    assert glade.roll("Ivy", "cast", 20, spell="Hum").total == 21
    glade.do("ada", "leave_scene", character="Ivy")
    glade.do("ada", "retire", character="Ivy")
    glade.do("ada", "create_character", name="Fren", kind="mortal")
    glade.do("ada", "revise", character="Fren", name="Fern")
    assert glade.rules.characters(glade.state) == {"ada": "Fern"}


def test_every_house_rule_changes_play():
    glade = Glade(
        dice=" 1D20 − 1",
        round_hours=5,
        interference_hours=2,
        slow_penalty=1,
        tokens_sourced=2,
        burn_from=2,
    )
    glade.place("slow connection", "Ivy", "Beast")
    glade.place("fast connection", "Ivy", "Ember")
    glade.do("ada", "act", character="Ivy", target="Beast", dice=[20])
    glade.do("gm", "source", character="Ember")
    assert (glade.who("Ivy").last_roll.total, glade.who("Ivy").may_burn) == (20, True)
    hours = [(each.at - glade.now).seconds // 3600 for each in glade.rules.deadlines(glade.state)]
    assert hours == [5, 2]


@pytest.mark.parametrize("dice", ["", "3d", "0d6", "11d6", "3d6+", "2d1"])
def test_dice_that_cannot_be_rolled_are_refused(dice):
    with pytest.raises(Refusal, match="such as 3d6"):
        Glade(dice=dice)


def test_an_actor_who_comes_back_can_be_reached_by_new_links_too(glade):
    glade.roll("Beast", "act", 20, target="Beast")
    glade.do("gm", "leave_scene", character="Beast")
    glade.do("gm", "enter", character="Beast", scene=1)
    glade.place("fast connection", "Ivy", "Beast")
    assert glade.roll("Ivy", "interfere", target="Beast").success


def test_a_private_scenes_burns_and_shut_flow_stay_private(glade):
    glade.do("ada", "leave_scene", character="Ivy")
    glade.do("gm", "open_scene", name="Cellar", flow="Who?", cast=["Ivy"], private=True)
    glade.tokens("Ivy", power=5)
    glade.do("ada", "force_shut", character="Ivy", dice=faces(28))
    glade.do("gm", "rule_bid", scene=2, dice=[1, 1])
    assert [glade.view(s).characters["Ivy"].burns for s in ("ada", "ben")] == [["injured"], []]
    assert not glade.do("gm", "clear_burns", character="Ivy")[0].audience.everyone
    glade.refused("gm", "open_scene", "from a private scene", name="Again", deeper=2)
