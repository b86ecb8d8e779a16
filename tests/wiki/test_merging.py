import random
import re

import pytest
from bs4 import BeautifulSoup

from apps.markup.diff import word_diff
from apps.markup.render import render_page
from apps.wiki.merging import Conflict, merge

PRICES = "Rope costs 10.\nOil costs 10.\nSalt costs 10."
TABLE = "| Item | Cost | Stock |\n|-|-|-|\n| Rope | 1 | 1 |"


def merged(base, theirs, mine, **choices):
    return merge(base=base, theirs=theirs, mine=mine, choices=choices)


def keeping_both(*texts):
    try:
        return merged(*texts)
    except Conflict as conflict:
        return merged(*texts, **{clash.id: "both" for clash in conflict.clashes})


def cells(source):
    soup = BeautifulSoup(render_page(source).html, "html.parser")
    return [[cell.text for cell in row.select("td")] for row in soup.select("tbody tr")]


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
        result = keeping_both(*texts)
        new = sorted(line for line in theirs + mine if "wrote" in line)
        assert sorted(re.findall(r"\w+ wrote \d\.", result)) == new


@pytest.mark.parametrize("bars", [TABLE, "Item | Cost | Stock\n-|-|-\nRope | 1 | 1"])
def test_different_cells_of_one_row_merge_unasked(bars):
    result = merged(bars, bars.replace("1 | 1", "2 | 1"), bars.replace("1 | 1", "1 | 2"))
    assert cells(result) == [["Rope", "2", "2"]]


def test_keeping_both_values_of_a_cell_keeps_them_in_it():
    result = keeping_both(TABLE, TABLE.replace("1 | 1", "2 | 1"), TABLE.replace("1 | 1", "3 | 4"))
    assert cells(result) == [["Rope", "2 3", "4"]]


@pytest.mark.parametrize("after", ["", "\n\nAll in gold."])
@pytest.mark.parametrize("note", ["", "\n\nOil is new."])
def test_rows_that_each_adds_both_stay_in_the_table(after, note):
    theirs = TABLE.replace("1 | 1", "2 | 1") + f"\n| Oil | 5 | 6 |{note}{after}"
    result = keeping_both(TABLE + after, theirs, f"{TABLE}\n| Salt | 7 | 8 |{after}")
    assert cells(result) == [["Rope", "2", "1"], ["Oil", "5", "6"], ["Salt", "7", "8"]]
    assert result.endswith(f"{note}{after}")


def test_a_column_that_each_adds_gives_two_whole_tables():
    def wider(name):
        return f"| Item | Cost | Stock | {name} |\n|-|-|-|-|\n| Rope | 1 | 1 | {name.lower()} |"

    result = keeping_both(TABLE, wider("Mass"), wider("Maker"))
    assert cells(result) == [["Rope", "1", "1", "mass"], ["Rope", "1", "1", "maker"]]


@pytest.mark.parametrize(
    ("mark", "tag"), [("## ", "h2, h3"), ("- ", "li"), ("1. ", "li"), ("> ", "blockquote")]
)
def test_headings_and_list_items_are_not_run_together(mark, tag):
    result = keeping_both(*(f"{mark}{name}" for name in ("Port", "Harbour", "Quay")))
    soup = BeautifulSoup(render_page(result).html, "html.parser")
    assert [each.text.strip() for each in soup.select(tag)] == ["Harbour", "Quay"]


def test_a_row_added_beside_a_new_column_is_not_slipped_under_it():
    wider = "| Item | Mass | Cost | Stock |\n|-|-|-|-|\n| Rope | 9 | 1 | 1 |"
    with pytest.raises(Conflict):
        merged(TABLE, wider, f"{TABLE}\n| Oil | 5 | 6 |")


def test_items_that_each_adds_join_the_list_and_a_shared_one_comes_once():
    theirs, mine = "- pear\n- fig\n- kiwi\n\nAll ripe.", "- pear\n- fig\n- lime"
    assert keeping_both("- pear", theirs, mine) == "- pear\n- fig\n- kiwi\n- lime\n\nAll ripe."


def test_a_paragraph_that_one_splits_keeps_the_others_edit():
    assert (
        merged("One. Two. Three.", "One.\n\nTwo. Three.", "One. Two. Tres.") == "One.\n\nTwo. Tres."
    )


@pytest.mark.parametrize("seed", range(3))
def test_whatever_two_people_do_to_rows_every_new_figure_is_drawn_in_its_column(seed):
    pick = random.Random(seed)

    def edited(rows, mark):
        rows, written = [list(row) for row in rows], []
        for at in sorted(pick.sample(range(len(rows)), 2), reverse=True):
            if pick.random() < 0.5:
                rows.insert(at + 1, [f"{mark}{at}", "1", "1"])
                written.append((0, rows[at + 1][0]))
            else:
                column = pick.choice([1, 2])
                rows[at][column] = f"{mark}{at}"
                written.append((column, rows[at][column]))
        return rows, written

    def source(rows):
        return "\n".join(["| A | B | C |", "|-|-|-|", *(f"| {' | '.join(r)} |" for r in rows)])

    base = [[name, "1", "1"] for name in ("Rope", "Lantern", "Salt", "Chalk")]
    for _ in range(60):
        (theirs, by_them), (mine, by_me) = edited(base, "t"), edited(base, "m")
        drawn = cells(keeping_both(*map(source, (base, theirs, mine))))
        for column, text in by_them + by_me:
            assert sum(text in row[column].split() for row in drawn) == 1


def test_a_diff_marks_words_and_keeps_markup_as_text():
    diff = word_diff("The <b>old</b> tower", "The <b>new</b> tower")
    assert diff == "The &lt;b&gt;<del>old</del><ins>new</ins>&lt;/b&gt; tower\n"
    assert word_diff("古い塔", "古い橋") == "古い<del>塔</del><ins>橋</ins>\n"
