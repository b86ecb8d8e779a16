import io
from pathlib import Path

import pytest

from apps.scenarios.expectations import look_up
from apps.scenarios.report import play_files

SCENARIOS = sorted(Path(__file__).parent.parent.glob("*/*.yaml"))
OPENING = """\
title: Trial
ruleset: aglaia_crafting
start: 2027-01-04T09:00:00Z
players: [ada]
house_rules: {lock_time: 21:30}
steps:
  - {by: ada, move: create_creator, name: no, type: peasant}
  - {by: gm, move: start}
  - {by: ada, move: gather}
"""


def complaints(*files):
    errors = io.StringIO()
    held = play_files(files, out=io.StringIO(), errors=errors)
    assert held == (not errors.getvalue())
    return errors.getvalue()


@pytest.fixture
def play(db, tmp_path):
    def play(text, encoding="utf-8"):
        file = tmp_path / "trial.yaml"
        file.write_bytes(text.encode(encoding))
        return complaints(file)

    return play


@pytest.mark.parametrize("file", SCENARIOS, ids=lambda file: file.stem)
def test_the_worked_games_hold(db, file):
    assert complaints(file) == ""


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("{as: ada, expect: {turn: 2}}", "turn: expected 2, found 1"),
        ("{as: ada, expect: {turn: true}}", "turn: expected true, found 1"),
        ("{as: visitor, expect: {turn: null}}", "turn: expected null, found 1"),
        ("{as: eve, expect: {turn: 1}}", "nobody is called 'eve'"),
        ("{by: ada, move: gather, refused: true}", "expected a refusal"),
        ("{by: ada, move: roll_turn}", "found a refusal: Only a GM"),
        ("{by: ada, move: gahter, refused: true}", "unknown move"),
        ("{by: ada, move: gather, serch: x, refused: true}", "unknown argument 'serch'"),
        ("{by: gm, move: roll_turn, dice: [60]}", "more than the 1 dice"),
        ("{by: gm, move: roll_turn, dice: [20, 5]}", "2 dice were given, but 1"),
        ("{by: gm, move: roll_turn, dice: [101]}", "d100 cannot show"),
        ("{at: 2027-01-09T00:00:00Z, dice: []}", "more than the 0 dice"),
        ("{at: 2026-01-01T00:00:00Z}", "only goes forward"),
        ("{at: 2027-01-09T00:00:00}", "needs its zone"),
        ("{wait: 3}", "a step needs"),
    ],
)
def test_a_step_that_does_not_hold_is_named(play, step, complaint):
    said = play(f"{OPENING}  - {step}\n")
    assert "trial.yaml: step 4" in said
    assert complaint in said


@pytest.mark.parametrize(
    "step",
    [
        "{by: ada, move: claim, item: scrap, count: -1, refused: true}",
        "{by: visitor, move: gather, refused: true}",
        "{as: ada, expect: {creators.ada.name: no, lock_at: 2027-01-04T21:30:00Z, no.such: null}}",
    ],
)
def test_steps_that_hold(play, step):
    assert play(f"{OPENING}  - {step}\n") == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(play, encoding):
    assert play(OPENING.replace("\n", "\r\n").replace("Trial", "Épreuve"), encoding) == ""


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "the file: Input should be"),
        ("title: [", "not valid YAML"),
        (OPENING + "title: Again\n", "duplicate key"),
        (OPENING.replace("aglaia_crafting", "chess"), "unknown ruleset 'chess'"),
        (OPENING.replace("[ada]", "[ada, GM]"), "names must differ"),
        (OPENING.replace("lock_time", "lock_tim"), "house_rules: unknown argument"),
        (OPENING + "timezone: Mars/Olympus\n", "timezone"),
    ],
)
def test_a_file_that_cannot_be_played_says_why(play, text, complaint):
    assert complaint in play(text)


def test_a_key_may_hold_dots():
    assert look_up({"storage": {"No. 5": {"count": 2}, "No": {}}}, "storage.No. 5.count") == 2


def aliases(*, levels, each):
    lists = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * each)}]" for n in range(levels))
    return f"  - {{as: ada, expect: {{a0: &a0 1, {', '.join(lists)}}}}}"


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (aliases(levels=20, each=9), "line 10: a file can have 500,000 values at most"),
        (aliases(levels=2000, each=1), "nested 30 deep at most"),
        ("  - &me {as: ada, expect: {turn: *me}}", "*me stands inside the value that it names"),
        (f"  - {'[' * 2000}{']' * 2000}", "nested 30 deep at most"),
        ("  - {at: 2207-01-05T09:00:00Z}", "jump 1,000 days at a time, and that is 65,744"),
        ("  - {at: '9999-12-31T23:00:00-05:00'}", "the year must be from 1000 to 8999"),
    ],
    ids=["aliases", "aliases in aliases", "a circle", "brackets", "a far year", "the last year"],
)
def test_a_file_that_asks_too_much_gets_a_message(play, step, complaint):
    assert complaint in play(OPENING + step)


def test_an_alias_can_repeat_a_step(play):
    assert play(OPENING + "  - &look {as: ada, expect: {turn: 1}}\n  - *look") == ""
