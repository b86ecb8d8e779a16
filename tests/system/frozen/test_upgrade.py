"""What each release stored opens whole, and plays on. `freeze_site.py` made the files."""

import gzip
import hashlib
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
from apps.games.records import Clock
from apps.home.archive import MANIFEST, back_up, restore
from apps.posts.models import Picture, Post
from tests.support.factories import PASSWORD
from tests.support.games import do, miscounted, sweep, url, view
from tests.support.site import Site
from tests.system.frozen.freeze_site import FROZEN_AT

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


def as_released(game):
    """A game's row, with its clock and its reopened turn spread over the columns of format 1."""
    clock, turn = Clock.model_validate(game["clock"]), game["reopened"]
    pauses = clock.model_dump(include={"paused_at", "pause_at", "resume_at"})
    return game | {
        **{name: at and at.isoformat() for name, at in pauses.items()},
        "needs_fresh_deadlines": clock.needs_fresh_deadlines,
        "spared": {name: at.timestamp() for name, at in clock.spared.items()},
        "reminders": {
            name: [each.falls_at.timestamp(), each.remind_at and each.remind_at.timestamp()]
            for name, each in clock.timers.items()
        },
        "set_aside": [turn["posting"], *turn["later"]] if turn else [],
        "promised_until": turn and turn["promised_until"],
        "chair": game["acting_seat"],
    }


def lost_from(old, new):
    """The tables in which any old row or value is gone."""
    was, now = rows_in(old), rows_in(new)
    now["games_game"] = list(map(as_released, now["games_game"]))
    return [
        table
        for table in was.keys() - MADE_AFRESH
        if [{name: row[name] for name in was[table][0]} for row in now[table] if was[table]]
        != was[table]
    ]


def as_much_as(old, *, of):
    """A new download without the keys that have been added since the old one."""
    if isinstance(old, dict) and isinstance(of, dict):
        return {key: as_much_as(old[key], of=of[key]) for key in old if key in of}
    if isinstance(old, list) and isinstance(of, list) and len(old) == len(of):
        return [as_much_as(was, of=now) for was, now in zip(old, of, strict=True)]
    return of


def schemes_in(state):
    return [*state.get("interventions", []), *state.get("invocations", [])]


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
    assert miscounted() == []

    ada, cy = visit(), visit(User.objects.get(username="cy"))
    sessions = apps.get_model("sessions", "Session").objects.order_by("expire_date")
    own = str(User.objects.get(username="ada").pk)
    ada.client.cookies[settings.SESSION_COOKIE_NAME] = next(
        each.pk for each in sessions if each.get_decoded().get("_auth_user_id") == own
    )
    for ruleset, game in restored.items():
        then = json.loads(gzip.decompress((release / f"{ruleset}.json.gz").read_bytes()))
        for scheme in schemes_in(then["state"]):
            scheme["number"] = 0  # it told a player how many of their rivals' had gone before
        now = json.loads(ada.open(url(game, "data.json")).html)
        assert as_much_as(then, of=now | {"at": then["at"]}) == then
        mine, rivals = (each.open(url(game, "story.html")) for each in (ada, cy))
        assert ("zqpassageqz" in mine.text, "zqpassageqz" in rivals.text) == (True, False)
        assert [len(each.soup.select(".prose img")) for each in (mine, rivals)] == [2, 1]
        assert "near The Deep" in cy.open(url(game, "wiki/")).click("Harbour").text
        assert cy.open(url(game, "search/?q=map")).soup.select("mark")
    assert cy.open(Picture.objects.latest("pk").get_absolute_url()).status == 200
    signed_in = visit().open("/accounts/login/").press("Sign in", login="ben", password=PASSWORD)
    assert "Your games" in signed_in.text


def test_old_words_once_deleted_are_on_no_page_though_the_journal_had_a_copy(restored, visit):
    game, host = restored["aglaia_crafting"], visit(User.objects.get(username="host"))
    order = Post.objects.get(thread__game=game, source__contains="zqorderqz")
    assert "zqorderqz" in order.entry.arguments["text"]
    do(game, order.seat, "delete_post", post=order.pk)
    journal = host.open(url(game, "table/")).click("Journal and rewind")
    rewinds = [each["href"] for each in journal.soup.select("main a[href*=rewind]")]
    assert rewinds
    for address in (url(game), url(game, "data.json"), url(game, "story.html"), *rewinds):
        assert "zqorderqz" not in host.open(address).html


def test_its_games_play_on(restored, visit, time_machine):
    voyage, host = restored["aglaia_crafting"], visit(User.objects.get(username="host"))
    assert voyage.reopened
    do(voyage, "gm", "post_turn")
    assert (view(voyage).turn, bool(view(voyage).creators["s2"].order)) == (2, True)
    for game in sorted(restored.values(), key=lambda game: game.next_deadline):
        before = game.last_entry
        time_machine.move_to(game.next_deadline)
        sweep(game.next_deadline)
        assert game.entries.filter(number__gt=before, kind="deadline").exists()
        for tab in host.open(url(game)).soup.select(".tabs a, .subnav a"):
            assert host.open(tab["href"]).status == 200
        do(game, "s1", "chat", text="Still here. [roll]d6[/roll]")
        do(game, "gm", "rewind", reason="Across the upgrade.")


@pytest.mark.installed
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


def test_pauses_and_drafts_of_format_1_carry_on(transactional_db, tmp_path, time_machine, visit):
    """The frozen site has no pause and no draft in a real box, so they are written into it."""
    released, changed = Path(__file__).with_name("released") / "dd45de0/backup.zip", tmp_path / "b"
    tables, later = rows_in(released), FROZEN_AT + timedelta(days=9)
    game = next(g for g in tables["games_game"] if g["kind"] == "live")
    game.update(paused_at=FROZEN_AT.isoformat(), resume_at=later.isoformat(), reminders={})
    game.update(spared={"post": later.timestamp() + 0.25}, wake_at=later.isoformat())
    seat = next(s for s in tables["games_seat"] if (s["game_id"], s["key"]) == (game["id"], "gm"))
    threads = [each["id"] for each in tables["posts_thread"] if each["game_id"] == game["id"]]
    written = (
        each for each in tables["posts_post"] if each["thread_id"] in threads and each["source"]
    )
    own = next(each for each in written if each["seat"] == "gm")
    boxes = {
        "": ("apps.turns.forms.posts", "PostForm", ["story"]),
        "threads/new/": ("apps.turns.forms.posts", "ThreadForm", []),
        f"posts/{own['id']}/edit/": ("apps.turns.forms.posts", "EditForm", [own["id"]]),
        "finish/": ("apps.turns.forms", "FinishForm", []),
    }
    seat["has_drafts"] = True
    for draft, key in zip(tables["posts_draft"], boxes.values(), strict=True):
        place = hashlib.sha256(ascii((*key, "text")).encode()).hexdigest()[:32]
        draft.update(seat_id=seat["id"], place=place, text=f"Unsent in {key[1]}")
    with zipfile.ZipFile(released) as old, zipfile.ZipFile(changed, "w") as new:
        new.writestr(MANIFEST, old.read(MANIFEST))
        for table, rows in tables.items():
            new.writestr(f"{table}.jsonl", "".join(f"{json.dumps([*r.values()])}\n" for r in rows))

    time_machine.move_to(FROZEN_AT + timedelta(minutes=10))
    restore(changed)
    with (tmp_path / "again.zip").open("wb") as again:
        back_up(again)
    assert lost_from(changed, tmp_path / "again.zip") == ["posts_draft"]  # by their places alone
    host, game = visit(User.objects.get(username="host")), Game.objects.get(pk=game["id"])
    for page, key in boxes.items():
        assert f"Unsent in {key[1]}" in host.open(url(game, page)).text
    sweep(later)
    game.refresh_from_db()
    assert (game.clock.paused_at, game.next_deadline > later) == (None, True)
