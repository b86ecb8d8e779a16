import random

import pytest

from apps.engine.dice import RandomSource, ScriptedSource
from apps.engine.events import Refusal
from apps.engine.formulas import Evaluation, read_formula
from apps.engine.notation import FALL, read_notation


def read_roll(typed, **options):
    (roll,) = read_notation(typed, **options)
    return roll


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("1D100", [100], 100),
        ("d20", [7], 7),
        ("1d%", [100], 100),
        ("2d6 + 3", [1, 6], 10),
        ("1d4 − 1", [1], 0),
        ("１ｄ６＋２", [4], 6),
        ("-1+1d8-1d4+10", [8, 3], 14),
        ("0d6", [], 0),
        ("4d6kh3", [1, 4, 4, 6], 14),
        ("4d6 k3", [1, 4, 4, 6], 14),
        ("4d6dl1", [1, 4, 4, 6], 14),
        ("2d20kl", [15, 3], 3),
        ("3d6dh1", [2, 6, 3], 5),
        ("2d6!", [6, 6, 2, 3], 17),
        ("4d10>7", [7, 8, 10, 1], 2),
        ("4d10 ≥ 7 + 1", [7, 8, 10, 1], 4),
        ("2d10!>=8", [10, 9, 2], 2),
        ("3d6<=2", [2, 3, 1], 2),
        ("200d1", [1] * 200, 200),
        ("4dF+2", [1, 2, 3, 3], 3),
        ("2d6r1", [1, 1, 4, 2], 6),
        ("2d6 ro<3", [1, 2, 5], 7),
        ("(2d6+3)*2", [1, 6], 20),
        ("3d6x10", [1, 2, 3], 60),
        ("4d6kh3 × 5", [1, 2, 3, 4], 45),
        ("4d6kh3x5", [1, 2, 3, 4], 45),
        ("d6/2", [5], 2),
        ("max(1, d4-2)", [1], 1),
        ("4d10>=7f1", [1, 7, 9, 5], 1),
        ("3d10cs>=7", [6, 7, 9], 2),
        ("1d20+5>=15", [10], 1),
        ("pool 4", [10, 7, 6, 1], 3),
        ("4d6 drop lowest", [1, 4, 4, 6], 14),
        ("4d6+1, drop the lowest die", [1, 4, 4, 6], 15),
        ("4d6 (keep best three) Strength", [1, 4, 4, 6], 14),
        ("4d6 reroll 1s and drop lowest", [1, 2, 4, 4, 6], 14),
        ("2d6 reroll ones once", [1, 1, 3], 4),
        ("4d10>=7 double 10s", [10, 7, 6, 1], 3),
        ("2d10>=7 tens doubled", [10, 7], 3),
        ("2d6 exploding", [6, 1, 2], 9),
        ("1d20+5 adv", [3, 15], 20),
        ("d20 with disadvantage, to sneak", [3, 15], 3),
        ("2d20kh1 advantage", [3, 15], 15),
        ("4d6kh3 drop lowest", [1, 4, 4, 6], 14),
        ("4d6 dropping the smallest", [1, 4, 4, 6], 14),
        ("1d20+5 disad", [3, 15], 8),
        ("2d6 fire, half damage on a save", [3, 4], 7),
    ],
)
def test_rolls_as_meant(typed, faces, total):
    source = ScriptedSource(faces)
    assert read_roll(typed).throw(source)[1] == total
    source.check_all_used()


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("1d20+6 dex save", "1d20+6", "dex save"),
        ("Stealth: 1d20+5", "1d20+5", "Stealth"),
        ("1d20+5 2nd attack", "1d20+5", "2nd attack"),
        ("1d20 kick", "1d20", "kick"),
        ("1d20 + 2, vs DC 15", "1d20+2", "vs DC 15"),
        ("2d6 # half-hearted 🎲", "2d6", "half-hearted 🎲"),
        ("1d8 (sword)", "1d8", "(sword)"),
        ("1d20 dodge and parry", "1d20", "dodge and parry"),
        ("1d6 fire", "1d6", "fire"),
        ("1d20 keep watch", "1d20", "keep watch"),
        ("2d6+1 difficulty 8", "2d6+1", "difficulty 8"),
        ("Slowly, now: 1d20", "1d20", "Slowly, now"),
        ("Dexterity: 1d20", "1d20", "Dexterity"),
        ("8d6 exploding barrel", "8d6", "exploding barrel"),
        ("4d6 drop lowest for Strength", "4d6dl1", "for Strength"),
    ],
)
def test_a_label_follows_the_dice(typed, text, label):
    assert (read_roll(typed).text, read_roll(typed).label) == (text, label)


@pytest.mark.parametrize(
    ("typed", "because"),
    [
        ("4d0", "from 1 to 1,000 sides"),
        ("100000d6", "200 at most"),
        ("150d6+51d4", "201 dice"),
        ("1d1!", "for ever"),
        ("2d6kh3", "more dice than it rolls"),
        ("2d6+3d10>7", "two rolls"),
        ("attack", "does not begin with dice"),
        ("1d6r<7", "for ever"),
        ("7d10 double 10s", "what a success is"),
        ("3d6 advantage", "single die"),
        ("21x1d6", "20 times"),
        ("(1d4)d6", "cannot itself be rolled"),
        ("d1000*1000000*1000000", "the most allowed"),
        *(
            (typed, "describe dice")
            for typed in (
                *(
                    "4d6 Strength, drop lowest",
                    "1d20 I take advantage of him",
                    "5d10 with 10-again",
                ),
                *("7d10 difficulty 6", "1d20 plus 3", "3d6 six times", "1d20+1d4 advantage"),
                *("4d6 best 3 of 4", "2d6 reroll 1s and 2s", "3d6 exploding on 5"),
                *("2d6 take the top road", "1d20 drop bottom drawer", "1d20+4 Adv. Lore"),
                *("1d20+3 Dis Pater lore", "2d20kh1+5 disadvantage", "4d6kh3 drop highest"),
                *("4d6dl1 keep highest 2", "2d6r1 reroll 2s", "4d6 minus lowest", "2d20 highest"),
                *("4d6 without the lowest", "4d6 drop the low die", "2d20 choose best"),
                *("5d10 keep seven", "7d10/2 round up", "1d8 slashing plus 3", "2d6 crit x2"),
                *("2d6 fire, doubled", "8d6 half damage", "5d6 hits on 5", "1d8 acing"),
            )
        ),
        *(
            (typed, "not understood")
            for typed in (
                *("1d20 + dex", "1d20 5", "2d6 1d4", "1d20 dex +3", "1d6+", "(1d6", "1d6+1.5"),
                *("1d6+1,000", "1d20 (+3)", "1d6 fire and d4", "d6!!", "1d20 = 15"),
            )
        ),
    ],
)
def test_no_term_is_dropped_in_silence(typed, because):
    with pytest.raises(Refusal, match=because):
        read_roll(typed)


def test_any_text_rolls_or_is_refused():
    draw, rolled = random.Random(7), 0
    for _ in range(5000):
        typed = "d6" + "".join(draw.choices("d0126%!khl<>=+- x²٣rf(),*/", k=draw.randrange(8)))
        try:
            notation, *_ = read_notation(typed)
        except Refusal:
            continue
        falls, _ = notation.throw(RandomSource(1))
        assert all(1 <= face <= fall.sides for fall in falls for face in fall.faces), typed
        rolled += 1
    assert rolled > 500


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("3x4d6kh3", [("4d6kh3", "")] * 3),
        ("1d20+5, 1d8+3", [("1d20+5", ""), ("1d8+3", "")]),
        ("1d20+5 to hit; Damage: 1d8", [("1d20+5", "to hit"), ("1d8", "Damage")]),
        ("max(1d6, 1d4)", [("max(1d6,1d4)", "")]),
    ],
)
def test_one_tag_can_hold_several_rolls(typed, rolls):
    assert [(roll.text, roll.label) for roll in read_notation(typed)] == rolls


def test_a_roll_shows_the_names_that_it_used():
    values = {"Hit Points": 2, "Hit": 9, "Dex": 1}
    roll = read_roll("(dex+hit points)d10>=7 + Dex to dodge", values=values)
    assert (roll.shape, roll.label) == (f"(Dex 1 + Hit Points 2): {FALL} + Dex 1", "to dodge")
    assert roll.throw(ScriptedSource([7, 1, 9]))[1] == 3
    with pytest.raises(Refusal, match="Nothing here is called “Str”"):
        read_roll("1d20+Str", values=values)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("2 + 3 * 4", 14),
        ("-7 / 2", -4),
        ("7 / 0", 0),
        ("min(embers, 3, 9) + MAX(1, 2)", 5),
        ("embers >= 5 and not target.embers = 0", 1),
        ("embers < 5 or embers != 5", 0),
        ("999999999999 * 999999999999", 10**12),
    ],
)
def test_a_formula_is_worked_out(typed, total):
    values = {"Embers": 5, "target.Embers": 1}
    assert Evaluation(values, ScriptedSource([])).of(read_formula(typed, values)) == total
