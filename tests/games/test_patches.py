import random

import jsonpatch

from apps.games.patches import patch


def anything(draw, depth=3):
    kind = draw.randrange(4 if depth else 2)
    if kind == 2:
        return [anything(draw, depth - 1) for _ in range(draw.randrange(5))]
    if kind == 3:
        return {
            key: anything(draw, depth - 1) for key in draw.sample(["a", "~1", "/", "", "-", "0"], 3)
        }
    return draw.choice([None, 2, 3, "x"])


def test_a_patch_turns_any_value_into_any_other():
    draw = random.Random(3)
    for _ in range(3000):
        old, new = {"v": anything(draw)}, {"v": anything(draw)}
        assert jsonpatch.apply_patch(old, list(patch(old, new))) == new


def test_a_history_that_rolls_on_takes_two_steps():
    assert len(list(patch(list(range(60)), list(range(1, 61))))) == 2
