from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from apps.engine import wording
from apps.engine.audiences import EVERYONE, GMS, VISITOR, Viewer, only
from apps.engine.calendars import WEEK, next_weekly
from apps.engine.dice import Dice, RandomSource, ScriptedSource, ScriptError
from apps.engine.events import Refusal
from apps.engine.moves import Arguments, Count, UnknownArgument, parse
from apps.engine.text import Name, fold

LONDON = ZoneInfo("Europe/London")


class Toss(Arguments):
    what: Name
    count: Count = 1


@pytest.mark.parametrize(
    "start", [datetime(2027, 3, 26, tzinfo=UTC), datetime(2027, 10, 29, tzinfo=UTC)]
)
@pytest.mark.parametrize("at", [time(20, 0), time(1, 30)])
def test_a_change_of_the_clocks_gives_one_deadline_a_day(start, at):
    instants = [next_weekly(not_before=start, days=WEEK, at=at, zone=LONDON)]
    for _ in range(4):
        after = instants[-1] + timedelta(seconds=1)
        instants.append(next_weekly(not_before=after, days=WEEK, at=at, zone=LONDON))
    local = [instant.astimezone(LONDON) for instant in instants]
    assert [(each.date() - local[0].date()).days for each in local] == [0, 1, 2, 3, 4]
    skipped = time(2, 30) if (start.month, at.hour) == (3, 1) else at
    assert [each.time() for each in local] == [at, at, skipped, at, at]


def test_a_weekly_deadline_just_missed_comes_a_week_later():
    monday = datetime(2027, 1, 4, 20, 0, 1, tzinfo=UTC)
    found = next_weekly(not_before=monday, days=["monday"], at=time(20), zone=ZoneInfo("UTC"))
    assert found == datetime(2027, 1, 11, 20, tzinfo=UTC)


@pytest.mark.parametrize("typed", ["Stone Axe", " stone  axe ", "STONEAXE", "stone\u00a0axe\u200b"])
def test_names_match_whatever_their_case_and_spacing(typed):
    assert fold(typed) == fold("stone axe")


def test_typed_text_cannot_forge_a_gap_in_the_wording():
    forged = parse(Toss, {"what": wording.named("gm")}).what
    text = f"{wording.named('s1')} tosses {forged}"
    assert wording.fill(text, name=str.upper, time=str) == "S1 tosses @gm"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"what": "x", "count": 0}, "Count: the least allowed is 1"),
        ({"what": "x", "count": True}, "Count: input should be a valid integer"),
        ({"what": " \u200b "}, "What is needed"),
        ({}, "What is needed"),
    ],
)
def test_an_impossible_value_is_a_refusal(arguments, complaint):
    with pytest.raises(Refusal, match=complaint):
        parse(Toss, arguments)


def test_an_unknown_argument_is_an_error_even_beside_an_impossible_value():
    with pytest.raises(UnknownArgument, match="cuont"):
        parse(Toss, {"what": "", "cuont": 2})


def test_rolls_are_numbered_on_from_the_last():
    dice = Dice(ScriptedSource([3, 4, 5]), last_number=7)
    rolls = [dice.roll(sides=6, count=2, label="a"), dice.roll(sides=6, label="b")]
    assert [(roll.number, roll.faces) for roll in rolls] == [(8, (3, 4)), (9, (5,))]


def test_a_scripted_face_must_be_on_the_die():
    with pytest.raises(ScriptError, match="d6 cannot show"):
        ScriptedSource([7]).face(6)


def test_dice_show_every_face_and_no_other():
    source = RandomSource(seed=1)
    assert {source.face(100) for _ in range(3000)} == set(range(1, 101))


def test_hosting_gives_no_sight_of_what_is_addressed_to_others():
    gm, player = Viewer("gm", True), Viewer("s1")
    seen = {
        name: [audience.admits(viewer) for viewer in (gm, player, VISITOR)]
        for name, audience in {"all": EVERYONE, "gms": GMS, "s1": only("s1")}.items()
    }
    assert seen == {"all": [1, 1, 1], "gms": [1, 0, 0], "s1": [0, 1, 0]}
