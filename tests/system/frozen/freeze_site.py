"""Freeze a whole site as a release stores it: `python -m tests.system.frozen.freeze_site COMMIT`.

Run it in a checkout of that release. It writes a backup, the SQLite file and each game's JSON
download to `released/COMMIT/`, and `test_upgrade.py` holds every later release to them.
"""

import gzip
import os
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import django
import time_machine

FROZEN_AT = datetime(2026, 12, 1, 9, tzinfo=UTC)
KEY = "a key for frozen examples, which no real site has ever used"


def play_on(plot):
    """Past the first deadline. A game with turns has its last one reopened."""
    game = plot.game
    if game.ruleset == "aglaia_crafting":
        plot.do("gm", "post_turn")
        plot.do("s2", "gather", text="Set aside while the turn is open again.")
        plot.do("gm", "reopen_turn", reason="A find was misnamed.")
    elif game.ruleset == "crm_domains":
        plot.do("s3", "order", domain="Crag", works=[{"kind": "change", "what": "A", "talents": 1}])


def fill():
    from django.utils import timezone

    from apps.games.models import Game
    from apps.scenarios.format import read_scenario
    from apps.scenarios.playing import play
    from apps.turns.rulesets import installed_rulesets
    from tests.support.factories import GameFactory, UserFactory
    from tests.support.pictures import picture_file, send
    from tests.support.visitor import Visitor
    from tests.system.leaks.secrets import Plot

    cast = SimpleNamespace(**{n: UserFactory(username=n) for n in ("host", "ada", "ben", "cy")})
    for app in installed_rulesets():
        play(read_scenario(app.examples[0]), owner=cast.host)
        players = [cast.ada, cast.ben, cast.cy]
        game = GameFactory(ruleset=app.label, host=cast.host, players=players, is_public=True)
        Game.objects.filter(pk=game.pk).update(admission="application", discord="1/example")
        game.seats.filter(key="s2").update(mail="daily")
        plot = Plot(game, cast, Visitor)
        plot.plant()
        drawn = picture_file(colour="blue")
        plot.say(f"A map. {send(Visitor(cast.ada), game, 'pictures/', picture=drawn)['text']}")
        plot.do("s1", "write_page", title="Harbour", text="A quiet place.")
        plot.do("s2", "write_page", title="Harbour", text="A quiet place, near [[The Deep]].")
        play_on(plot)
    assert timezone.now() - FROZEN_AT < timedelta(hours=1)
    return Visitor(cast.ada), Game.objects.filter(kind="live")


def freeze(folder, data):
    from django.core.management import call_command
    from django.db import connection
    from django.test.utils import override_settings

    call_command("prepare")
    with override_settings(ALLOWED_HOSTS=["testserver"]):
        reader, games = fill()
        for game in games:
            download = reader.client.get(f"/games/{game.pk}/data.json").getvalue()
            (folder / f"{game.ruleset}.json.gz").write_bytes(gzip.compress(download))
    call_command("backup", folder / "backup.zip")
    connection.close()
    stored = (data / "turnhall.sqlite3").read_bytes()
    (folder / "turnhall.sqlite3.gz").write_bytes(gzip.compress(stored))


if __name__ == "__main__":
    kept = Path(__file__).with_name("released") / sys.argv[1]
    kept.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as data, time_machine.travel(FROZEN_AT):
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", TURNHALL_DATA_DIR=data, DATABASE_URL=""
        )
        Path(data, "secret-key").write_text(KEY)
        django.setup()
        freeze(kept, Path(data))
