import pytest

from apps.elemental_oblivion.rules.changes import Repeal
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.forecast import forecast
from apps.elemental_oblivion.rules.hierarchy import Rule
from apps.elemental_oblivion.rules.patterns import PATTERNS, pattern
from apps.engine.audiences import VISITOR
from apps.engine.counters.terms import Clause, Counter
from apps.engine.moves import parse


def gain(amount, counter="Embers", **more):
    return {"counter": counter, "add": amount, **more}


def at(event, *effects, **more):
    return {"when": event, "then": list(effects), **more}


GIVE = {
    "action": "Give",
    "times": 1,
    "target": "mage",
    "asks": "amount",
    "then": [gain("-amount"), gain("amount", of="target", **{"if": "target.Embers < 50"})],
}
EMBERS = {
    "counters": {"Embers": {"per": "mage", "start": 5, "least": 0}, "Hearth": "world"},
    "clauses": [at("heartbeat", gain(2)), GIVE, {"mana": "Embers"}],
}


def rule(*clauses, text="Each Mage has 5 Embers.", **counters):
    counters = counters or EMBERS["counters"]
    return {"kind": "add_rule", "text": text, "counters": counters, "clauses": list(clauses)}


def embers(world):
    return list(world.seen.counters["Embers"].values())


def test_a_mechanic_reads_as_sentences_under_its_rule(world):
    world.enact(rule(*EMBERS["clauses"], {"wins": "Embers>=15 and not(fire_pawns=0)"}))
    assert world.seen.hierarchy[66].enforced
    assert world.seen.hierarchy[66].sentences == [
        "Each Mage has Embers, starting at 5, never below 0. The Keeper can set it.",
        "The World has Hearth. The Keeper can set it.",
        "At each beat, for each Mage: add 2 to Embers.",
        "A Mage may use “Give” once a heartbeat, naming a target and an amount: take the amount "
        "from Embers; then add the amount to the target's Embers if the target's Embers < 50.",
        "Each Mage's mana gains Embers.",
        "A Mage also wins if Embers ≥ 15 and not (fire pawns = 0).",
    ]


@pytest.mark.parametrize(
    ("motion", "because"),
    [
        (rule({"mana": "Ash"}), "Nothing here is called “Ash”"),
        (rule({"mana": "mana / 10"}), "mana would depend on itself"),
        (
            rule(A={"per": "mage", "formula": "B"}, B={"per": "mage", "formula": "a + 1"}),
            "would depend on itself, through",
        ),
        (rule({"wins": "1d6 > 5"}), "has dice"),
        (rule(at("heartbeat", gain("amount"))), "Nothing here is called “amount”"),
        (rule(at("heartbeat", gain(1), **{"for": "world"})), "Each Mage has their own Embers"),
        (rule(at("heartbeat", gain(1, of="target"))), "no target"),
        (rule(at("dawn", gain(1))), "There is: heartbeat"),
        (rule(at("heartbeat", gain(1, "Ash"))), "no counter is called that"),
        (rule({"mana": "Pet"}, Pet={"per": "mage", "holds": "text"}), "holds text"),
        (rule({"wins": "mana > 9"}, Mana="mage"), "the game's own figure"),
        (rule({"mana": "3 wishes"}, **{"3 wishes": "mage"}), "plain words"),
        (rule(Embers={"per": "mage", "start": 9, "most": 5}), "cannot go above 5"),
        (rule(Embers={"per": "mage", "seen_by": "gm"}), "cannot be secret"),
        (rule(GIVE, GIVE), "Two actions"),
        (rule({"mana": "1", "wins": "1"}), "just one of"),
        (rule(at("heartbeat", gain("200d1000r<1000"))), "too much to work out"),
        (rule({"mana": "(" * 13 + "1" + ")" * 13}), "12 deep"),
    ],
)
def test_what_could_not_run_is_refused_when_it_is_written(world, motion, because):
    world.meet("ada", "ben")
    world.refused("ada", "motion", because, **motion)


def test_every_number_is_live_and_the_text_follows_but_values_stay(world):
    world.enact(
        rule(
            at("heartbeat", gain("1d6 + Level 2")),
            Embers=EMBERS["counters"]["Embers"],
            **{"Level 2": "mage"},
        )
    )
    assert world.seen.hierarchy[66].numbers == [5, 0, 1, 6]
    before = embers(world)
    world.carry({"kind": "renumber", "rule": 66, "numbers": [7, 0, 2, 4]})
    world.beat(dice=[1, 1, 1])
    for seat in world.mages:
        world.do(seat, "vote", proposal=2, side="for")
    world.beat(dice=[1, 1, 1])
    assert world.seen.hierarchy[66].text == "Each Mage has 7 Embers."
    assert "add 2d4 + Level 2 to Embers" in world.seen.hierarchy[66].sentences[-1]
    assert embers(world) == [each + 2 for each in before]


def test_each_event_runs_for_those_concerned_and_shows_its_working(world):
    clauses = [at("meeting", gain(1)), at("proposal_passed", gain(10)), at("epoch", gain(100))]
    world.enact(rule(*clauses))
    assert embers(world) == [5, 5, 5]  # it did not pay for its own passing
    world.meet("ada", "ben")
    world.do("ada", "motion", kind="add_rule", text="Hats.")
    world.close()
    assert embers(world) == [6, 6, 5]
    world.beat()
    world.do("ada", "vote", proposal=2, side="for")
    card = world.beat()[0].cards[-1]
    assert (card.title, card.workings[0].total, embers(world)) == ("By rule 66", 10, [16, 6, 5])
    world.win()
    world.beat(2)
    assert (world.seen.epoch, embers(world)) == (2, [116, 106, 105])


def test_a_counter_stops_at_its_limit_unless_an_action_without_dice_can_be_refused(world):
    burn = {"action": "Burn", "then": [gain("-1d6 - 5")]}
    world.enact(rule(at("heartbeat", gain(-3)), GIVE, burn))
    world.refused("ada", "take_action", "cannot go below 0", action="give", target="ben", amount=6)
    (event,) = world.do("ada", "take_action", action="Burn", dice=[4])
    assert "5 → 0, its limit" in event.cards[0].lines[0]
    assert [(t.label, t.value, t.roll) for t in event.cards[0].workings[0].terms] == [
        ("1d6 [4]", -4, 1),
        ("Fixed", -5, None),
    ]
    world.beat()
    assert embers(world) == [0, 2, 2]


def test_an_action_for_meetings_needs_one(world):
    world.enact(rule({"action": "Toast", "where": "meeting", "then": [gain(1)]}))
    world.refused("ada", "take_action", "only in a Meeting", action="Toast")
    world.meet("ada", "ben")
    world.do("ada", "take_action", action="Toast")
    assert embers(world) == [6, 5, 5]


def test_the_forecast_runs_the_clauses(world):
    world.enact(rule(at("heartbeat", gain(10)), {"wins": "Embers >= 15"}))
    foreseen = forecast(world.state, VISITOR)[1]
    assert foreseen == [e for e in world.beat() if e.kind != "break"]
    assert world.seen.winners == ["ada", "ben", "cy"]


@pytest.mark.parametrize("clause", [{"wins": "Embers >= 5"}, {"mana": "Embers * 10"}])
def test_a_mechanic_that_would_win_at_once_is_void(world, clause):
    (proposal,) = world.enact(rule(clause))
    assert (proposal.status, world.seen.counters) == ("void", {})


def test_a_rule_cannot_lose_a_counter_that_another_needs(world):
    world.enact(rule())
    world.enact(rule({"mana": "Embers"}, Ash="mage"))
    world.meet("ada", "ben")
    world.refused("ada", "motion", "Another rule needs", kind="repeal", rule=66)
    world.refused("ada", "motion", "called “Embers”", kind="reword", rule=66, text="x", counters={})


def test_rewording_keeps_values_through_a_new_name_and_range(world):
    world.enact(rule({"mana": "Embers"}))
    world.do("gm", "set_counter", counter="Embers", mage="ben", add=4, reason="r")
    sparks = {"Sparks": {"per": "mage", "most": 8, "was": "Embers"}}
    world.enact({"kind": "reword", "rule": 66, "text": "Sparks.", "counters": sparks})
    assert world.seen.counters == {"Sparks": {"ada": 5, "ben": 8, "cy": 5}}
    assert world.seen.mages["ben"].mana == 88
    world.enact({"kind": "reword", "rule": 66, "text": "Sparks.", "enforced": False})
    assert (world.seen.hierarchy[66].enforced, world.seen.mages["ben"].mana) == (False, 80)
    assert world.seen.counters["Sparks"]["ben"] == 8


def test_with_no_break_a_standing_win_can_still_be_voted_away(world):
    world.enact(rule({"wins": "Embers >= 15"}))
    world.tamper(Repeal(rule=int(Law.BREAK)))
    world.do("gm", "set_counter", counter="Embers", mage="ada", value=15, reason="r")
    world.beat()
    assert world.seen.epoch == 2
    (repeal,) = world.enact({"kind": "repeal", "rule": 65})
    assert (repeal.status, world.seen.epoch, world.seen.phase) == ("passed", 2, "heartbeat")


@pytest.mark.parametrize("key", PATTERNS)
def test_each_pattern_passes_and_runs(world, key):
    (proposal,) = world.enact(pattern(key, "Fire Salt").model_dump(exclude_defaults=True))
    world.beat()
    assert (proposal.status, len(world.seen.counters["Fire Salt"])) == ("passed", 3)


def test_the_prose_follows_a_repeated_figure_and_a_die():
    counters = [Counter(name="Luck", per="mage", start=2)]
    clauses = [parse(Clause, at("heartbeat", gain("2 + 1d6", "Luck")))]
    text = "Each starts with 2 Luck, and gains 2 + 1d6."
    luck = Rule.model_construct(parts=[text], counters=counters, clauses=clauses)
    luck.set_numbers([2, 3, 1, 8])
    assert luck.text == "Each starts with 2 Luck, and gains 3 + 1d8."
