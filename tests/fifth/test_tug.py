"""A ruleset from outside the product gets the whole site, as docs/writing-a-ruleset.md says."""

from datetime import timedelta

import pytest
from django.utils import timezone

from apps.games.models import Game
from apps.notices.models import Letter
from tests.support.crawl import crawl
from tests.support.factories import GameFactory
from tests.support.games import do, sweep, url, view
from tests.support.site import ROOT, Site

TUG = "tests.fifth.tug"


@pytest.fixture
def game(install, cast):
    install(TUG)
    return GameFactory(host=cast.host, players=[cast.ada, cast.ben], ruleset="tug")


def test_it_is_played_through_forms_with_the_sites_clock_and_notices(game, cast, visit):
    form = visit(cast.ada).open("/").click("Take your pull")
    story = form.press("Pull", cry="Heave")
    assert f"ada has {view(game).rope['s1']}" in story.text
    assert "no pull left" in form.press("Pull", cry="Again").errors
    Letter.objects.all().delete()
    sweep(timezone.now() + timedelta(days=1))
    assert view(game).round == 2
    assert "It is your pull" in Letter.objects.get(to=cast.ada.email).body


def test_it_is_corrected_and_rewound(game, cast, visit):
    do(game, "s1", "pull", dice=[4])
    sheet = visit(cast.host).open(url(game, "sheets/puller-1/"))
    sheet.correct(rope="10", reason="A long arm")
    assert view(game).winner == "s1"
    do(game, "gm", "rewind", reason="Not that long")
    assert view(game).rope == {"s1": 4, "s2": 0}


def test_it_is_hosted_and_every_page_opens(game, cast, visit):
    host = visit(cast.outsider)
    hosted = host.open("/games/new/tug/").press(
        "Lay the table", title="Fete", **{"house-length": "30"}
    )
    assert "first to gain 30 wins" in hosted.click("How to play").text
    address = Game.objects.get(title="Fete").get_absolute_url()
    assert {page.status for page in crawl(host, address, within=address)} == {200}


@pytest.mark.installed
def test_a_host_installs_it_by_name(tmp_path):
    site = Site(tmp_path, TURNHALL_RULESETS=TUG, PYTHONPATH=str(ROOT))
    done = site.run("play", ROOT / "tests/fifth/tug/examples/a-short-rope.yaml")
    assert done.returncode == 0, done.stderr
    site.env["TURNHALL_RULESETS"] = "tugg"
    assert site.run("check").stderr == "turnhall: TURNHALL_RULESETS: tugg is not installed.\n"
