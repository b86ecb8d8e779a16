import random
import re

import pytest

from apps.markup.diff import word_diff
from apps.wiki.merging import Conflict, merge

PRICES = "Rope costs 10.\nOil costs 10.\nSalt costs 10."


def merged(base, theirs, mine, **choices):
    return merge(base=base, theirs=theirs, mine=mine, choices=choices)


def test_neighbouring_lines_that_differ_by_one_number_merge_cleanly():
    theirs, mine = (
        PRICES.replace("Rope costs 10", "Rope costs 12"),
        PRICES.replace("Oil costs 10", "Oil costs 15"),
    )
    assert merged(PRICES, theirs, mine) == "Rope costs 12.\nOil costs 15.\nSalt costs 10."


def test_separate_sentences_of_one_paragraph_merge():
    assert merged("One. Two. Three.", "Uno. Two. Three.", "One. Two. Tres.") == "Uno. Two. Tres."


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        ("It costs 12 gold.", "It costs 20 gold."),
        ("It costs 12 gold.", "It costs 10 silver."),
        ("", "It is free."),
    ],
)
def test_two_changes_to_one_sentence_are_never_blended(theirs, mine):
    with pytest.raises(Conflict) as conflict:
        merged("It costs 10 gold.", theirs, mine)
    (clash,) = conflict.value.clashes
    assert (clash.theirs.strip(), clash.mine.strip()) == (theirs, mine)


@pytest.mark.parametrize(
    ("choice", "kept"), [("theirs", "Low."), ("mine", "Very round."), ("both", "Low. Very round.")]
)
def test_a_choice_settles_one_sentence_and_the_rest_of_its_paragraph_merges(choice, kept):
    base, theirs = "Red. Tall. Dry.", "Blue. Low. Dry."
    with pytest.raises(Conflict) as conflict:
        merged(base, theirs, "Red. Round. Wet.")
    choices = {conflict.value.clashes[0].id: choice}
    assert merged(base, theirs, "Red. Very round. Wet.", **choices) == f"Blue. {kept} Wet."


@pytest.mark.parametrize("seed", range(3))
def test_no_new_line_is_ever_lost_or_doubled(seed):
    pick = random.Random(seed)

    def edited(lines, mark):
        lines = list(lines)
        for number in range(pick.randint(1, 3)):
            at = pick.randrange(len(lines))
            lines[at : at + pick.randint(0, 1)] = pick.choice([[], [f"{mark} wrote {number}."]])
        return lines

    for _ in range(200):
        base = [pick.choice(["", f"Line {number}."]) for number in range(12)]
        theirs, mine = edited(base, "They"), edited(base, "I")
        texts = ["\n".join(lines).strip() for lines in (base, theirs, mine)]
        try:
            result = merged(*texts)
        except Conflict as conflict:
            result = merged(*texts, **{clash.id: "both" for clash in conflict.clashes})
        new = sorted(line for line in theirs + mine if "wrote" in line)
        assert sorted(re.findall(r"\w+ wrote \d\.", result)) == new


def test_a_diff_marks_words_and_keeps_markup_as_text():
    diff = word_diff("The <b>old</b> tower", "The <b>new</b> tower")
    assert diff == "The &lt;b&gt;<del>old</del><ins>new</ins>&lt;/b&gt; tower\n"
    assert word_diff("古い塔", "古い橋") == "古い<del>塔</del><ins>橋</ins>\n"
