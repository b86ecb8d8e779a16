"""A ruleset writes only what its game has, and is refused at start-up if it lacks more."""

import shutil

import pytest

from apps.games.models import Game
from tests.support.crawl import crawl
from tests.support.games import do, url, view
from tests.support.site import ROOT, Site


@pytest.mark.parametrize("moving_in", [False, True])
def test_with_nothing_optional_it_is_hosted_played_and_rewound(install, cast, visit, moving_in):
    install("tests.fifth.tally")
    host = visit(cast.host)
    host.open("/games/new/tally/").press("Lay the table", title="Notches", moving_in=moving_in)
    game = Game.objects.get(title="Notches")
    if moving_in:
        do(game, "gm", "resume")
    assert "Marks: 1" in host.open(url(game)).click("Make a mark").press("Make a mark").text
    assert {page.status for page in crawl(host, url(game), within=url(game))} == {200}
    do(game, "gm", "rewind", reason="A slip")
    do(game, "gm", "resume")
    assert (view(game).marks, game.next_deadline) == (0, None)


CLOCK = "    def deadlines(self, state):\n        return []\n\n    def stage("


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Tally()", "Ruleset()", "lacks state_type, moves, view and stage."),
        ("    def stage(", CLOCK, "lacks meet_deadline, postpone and restart_clock."),
        ("def play(", "def plays(", "lacks Mark.play."),
        ("marks: int = 0", "marks: int", "lacks opening."),
        ("    moves =", "    state_version = 2\n    moves =", "lacks upgrade."),
        ("blurb = credit", "blurb", "lacks credit."),
        ("(RulesetApp)", "", "has to hold one subclass of RulesetApp."),
    ],
)
def test_an_incomplete_one_stops_the_start_with_one_line(tmp_path, old, new, complaint):
    app = shutil.copytree(ROOT / "tests/fifth/tally", tmp_path / "tally") / "app.py"
    app.write_text(app.read_text().replace(old, new))
    done = Site(tmp_path, TURNHALL_RULESETS="tally", PYTHONPATH=str(tmp_path)).run("check")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.endswith(f"{complaint}\n")


def test_one_with_no_app_module_is_told_so(tmp_path):
    (tmp_path / "older").mkdir()
    (tmp_path / "older/__init__.py").touch()
    done = Site(tmp_path, TURNHALL_RULESETS="older", PYTHONPATH=str(tmp_path)).run("check")
    assert done.stderr == "turnhall: TURNHALL_RULESETS: older has no app.py.\n"
