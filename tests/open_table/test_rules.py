from datetime import timedelta

from apps.engine.audiences import EVERYONE, GMS
from tests.open_table.conftest import OWN, SHEET


def test_in_a_set_order_each_has_their_own_time_and_then_it_is_the_gms_move(table):
    opened = table.now
    table.do("gm", "open_round", characters=["Osk", "Mira"], in_order=True, hours=10)
    assert (table.duties("ada"), table.duties("ben")) == ([], ["Post for Osk."])
    table.refused("ada", "end_turn", "No post is awaited from Mira", character="Mira")
    table.wait(opened + timedelta(hours=10))
    assert (table.view("ada").owing, table.state.due_at) == (["Mira"], opened + timedelta(hours=20))
    table.refused("ben", "end_turn", "do not play Mira", character="Mira")
    table.do("gm", "end_turn", character="Mira")
    assert (table.duties("gm"), table.state.due_at) == (["It is your move."], None)


def test_a_round_waits_for_nobody_who_is_hidden_retired_or_gone(table):
    table.refused("gm", "open_round", "Troll is hidden", characters=["Troll"])
    table.do("gm", "revise", character="Troll", hidden=False)
    table.do("gm", "open_round", characters=["Troll", "Mira", "Osk"])
    table.do("gm", "revise", character="Troll", hidden=True)
    table.do("ada", "revise", character="Mira", retired=True)
    assert table.view("ada").owing == ["Osk"]
    table.reseat("ada")
    assert table.state.phase == "gms_move"


def test_uses_are_counted_only_while_the_game_goes_by_rounds(table):
    strike = {"character": "Mira", "action": "Strike", "target": "Osk"}
    for move in ("start", "open_round"):
        table.do("ada", "take_action", dice=[1], **strike)
        table.do("gm", move)
    table.do("ada", "take_action", dice=[1], **strike)
    table.refused("ada", "take_action", "only once a round", **strike)
    table.do("gm", "end_rounds")
    table.do("ada", "take_action", dice=[1], **strike)
    assert table.view("ben").counters["HP"]["Osk"] == 4


def test_a_hidden_character_is_unknown_even_by_name_or_by_deed(table):
    strike = {"action": "Strike", "character": "Mira", "target": "Troll"}
    table.refused("ada", "take_action", "Name a character who is in the game", **strike)
    events = table.do(
        "gm", "take_action", dice=[3], **strike | {"character": "Troll", "target": "Mira"}
    )
    seen = [(e.text, e.cards[0].lines, e.cards[0].workings) for e in events if e.audience.everyone]
    assert (seen, table.rolls[0].audience) == (
        [("Counters change.", ("Mira's HP: 8 → 5.",), ())],
        GMS,
    )
    table.do("ada", "create_character", name="troll")
    assert list(table.view("gm").characters) == ["Mira", "Osk", "troll", "Troll (hidden)"]
    foe = f"Troll (#{table.view('gm').characters['Troll (hidden)'].id})"
    table.refused("gm", "revise", "name Troll is taken", character=foe, hidden=False)


def test_a_player_changes_only_their_own_and_hides_nothing(table):
    table.refused("ada", "revise", "do not play Osk", character="Osk", name="Ox")
    table.refused("ada", "revise", "Only a GM", character="Mira", player="ben")
    table.refused("ada", "create_character", "Only the GMs' own", name="Shade", hidden=True)
    table.do("ada", "create_character", name="Pip", player="ben")
    assert table.view("ada").characters["Pip"].player == "ada"


def test_a_new_sheet_keeps_what_it_can_and_tells_each_owner_the_rest(table):
    for counter, value in (("STR", 15), ("HP", 12), ("Luck", 3)):
        table.do("ada", "set_counter", counter=counter, character="Mira", value=value)
    counters = {"Might": OWN | {"was": "STR"}, "HP": OWN | {"most": 9}}
    _, *lost = table.do("gm", "define_sheet", counters=counters)
    assert [(each.audience == EVERYONE, each.cards[0].lines) for each in lost] == [
        (True, ("Mira's HP, 12, becomes 9.",)),
        (False, ("Mira's Luck, 3, is lost.",)),
    ]
    assert table.view("ben").counters == {
        "Might": {"Mira": 15, "Osk": 10},
        "HP": {"Mira": 9, "Osk": 8},
    }


def test_a_change_to_what_only_gms_know_is_told_only_to_them(table):
    doom = {"Doom": {"per": "world", "seen_by": "gm"}}
    (event,) = table.do("gm", "define_sheet", **SHEET | {"counters": SHEET["counters"] | doom})
    assert (event.audience, "Doom" in table.view("ada").model_dump_json()) == (GMS, False)


def test_a_rounds_clause_does_not_count_the_hidden(table):
    each = {"when": "round", "then": [{"counter": "Alarm", "add": 1}]}
    table.do("gm", "define_sheet", counters={"Alarm": "world"}, clauses=[each])
    table.do("gm", "open_round")
    assert table.view("ada").counters == {"Alarm": {"world": 2}}
