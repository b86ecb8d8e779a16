import random

import pytest

from apps.engine.dice import RandomSource, ScriptedSource
from apps.engine.events import Refusal
from apps.engine.notation import read_roll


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
        ("1d20+5 adv", "2d20kh1"),
        ("4dF", "does not begin with dice"),
        *(
            (typed, "not understood")
            for typed in (
                *("1d20 + dex", "1d20 5", "2d6 1d4", "1d20*2", "1d20 x2", "1d20 dex +3", "1d6+"),
                *(
                    "1d6r1",
                    "1d6 r1",
                    "1d6+1.5",
                    "1d6+1,000",
                    "1d20 (+3)",
                    "1d6 fire and d4",
                    "d6!!",
                ),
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
        typed = "d6" + "".join(draw.choices("d0126%!khl<>=+- x²٣", k=draw.randrange(6)))
        try:
            notation = read_roll(typed)
        except Refusal:
            continue
        falls, _ = notation.throw(RandomSource(1))
        assert all(1 <= face <= fall.sides for fall in falls for face in fall.faces), typed
        rolled += 1
    assert rolled > 500
