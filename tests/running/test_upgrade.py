"""What each release stored opens whole, and plays on. `freeze_site.py` made the files."""

import gzip
import json
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import global_settings, settings
from django.test.utils import override_settings

from apps.accounts.models import User
from apps.games.models import Game
from apps.home.archive import MANIFEST, back_up, restore
from apps.posts.models import Picture
from tests.running.freeze_site import FROZEN_AT
from tests.running.site import Site
from tests.support.factories import PASSWORD
from tests.support.games import do, sweep, url, view

RELEASES = sorted(Path(__file__).with_name("released").iterdir())
MADE_AFRESH = ("auth_permission", "django_content_type")  # a new model adds rows to these


def rows_in(backup):
    with zipfile.ZipFile(backup) as archive:
        return {
            table: [
                dict(zip(shape["columns"], json.loads(line), strict=True))
                for line in archive.read(f"{table}.jsonl").splitlines()
            ]
            for table, shape in json.loads(archive.read(MANIFEST))["tables"].items()
        }


def lost_from(old, new):
    """The tables in which any old row or value is gone."""
    was, now = rows_in(old), rows_in(new)
    return [
        table
        for table in was.keys() - MADE_AFRESH
        if [{name: row[name] for name in was[table][0]} for row in now[table] if was[table]]
        != was[table]
    ]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def restored(release, transactional_db, time_machine):
    time_machine.move_to(FROZEN_AT + timedelta(minutes=10))
    key, hashers = restore(release / "backup.zip"), global_settings.PASSWORD_HASHERS
    with override_settings(SECRET_KEY=key, PASSWORD_HASHERS=hashers):
        yield {game.ruleset: game for game in Game.objects.filter(kind="live")}


def test_its_backup_is_restored_whole_and_reads_as_it_did(release, restored, visit, tmp_path):
    with (tmp_path / "again.zip").open("wb") as again:
        back_up(again)
    assert lost_from(release / "backup.zip", tmp_path / "again.zip") == []

    ada, cy = visit(), visit(User.objects.get(username="cy"))
    sessions = apps.get_model("sessions", "Session").objects.order_by("expire_date")
    own = str(User.objects.get(username="ada").pk)
    ada.client.cookies[settings.SESSION_COOKIE_NAME] = next(
        each.pk for each in sessions if each.get_decoded().get("_auth_user_id") == own
    )
    for ruleset, game in restored.items():
        then = json.loads(gzip.decompress((release / f"{ruleset}.json.gz").read_bytes()))
        now = json.loads(ada.open(url(game, "data.json")).html)
        assert now | {"at": ""} == then | {"at": ""}
        mine, rivals = (each.open(url(game, "story.html")) for each in (ada, cy))
        assert ("zqpassageqz" in mine.text, "zqpassageqz" in rivals.text) == (True, False)
        assert [len(each.soup.select(".prose img")) for each in (mine, rivals)] == [2, 1]
        assert "near The Deep" in cy.open(url(game, "wiki/")).click("Harbour").text
        assert cy.open(url(game, "search/?q=map")).soup.select("mark")
    assert cy.open(Picture.objects.latest("pk").get_absolute_url()).status == 200
    signed_in = visit().open("/accounts/login/").press("Sign in", login="ben", password=PASSWORD)
    assert "Your games" in signed_in.text


def test_its_games_play_on(restored, visit, time_machine):
    voyage, host = restored["aglaia_crafting"], visit(User.objects.get(username="host"))
    assert voyage.set_aside
    do(voyage, "gm", "post_turn")
    assert (view(voyage).turn, bool(view(voyage).creators["s2"].order)) == (2, True)
    for game in sorted(restored.values(), key=lambda game: game.next_deadline):
        before = game.last_entry
        time_machine.move_to(game.next_deadline)
        sweep(game.next_deadline)
        assert game.entries.filter(number__gt=before, kind="deadline").exists()
        for tab in host.open(url(game)).soup.select(".tabs a, .shelf a"):
            assert host.open(tab["href"]).status == 200
        do(game, "s1", "chat", text="Still here. [roll]d6[/roll]")
        do(game, "gm", "rewind", reason="Across the upgrade.")


def test_its_sqlite_file_is_upgraded_in_place(release, tmp_path):
    site, data = Site(tmp_path), tmp_path / "data"
    data.mkdir()
    stored = gzip.decompress((release / "turnhall.sqlite3.gz").read_bytes())
    (data / "turnhall.sqlite3").write_bytes(stored)
    with zipfile.ZipFile(release / "backup.zip") as backup:
        (data / "secret-key").write_text(json.loads(backup.read(MANIFEST))["secret_key"])
    for words in (["backup", "before.zip"], ["migrate"], ["backup", "after.zip"]):
        assert site.run(*words).returncode == 0
    assert lost_from(release / "backup.zip", tmp_path / "after.zip") == []
    game = next(g for g in rows_in(tmp_path / "after.zip")["games_game"] if g["kind"] == "live")
    assert site.run("shell", "-c", "Game.objects.update(discord='')").returncode == 0
    with site.serving():
        assert "<mark>map" in site.get(f"/games/{game['id']}/search/?q=map")
