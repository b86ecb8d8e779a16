import json
import zipfile
from io import StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from apps.accounts.models import User
from apps.accounts.site_key import mark_the_sites_key
from apps.games.models import Game
from apps.home.archive import MANIFEST, restore
from apps.turns.rulesets import installed_rulesets
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, url
from tests.support.site import Site
from tests.system.leaks.secrets import Plot

pytestmark = pytest.mark.django_db(transaction=True)
FROZEN = sorted(Path(__file__).with_name("states").glob("*.zip"))
MOVES = {
    "aglaia_crafting": ("calendar", {"cycle": 9}),
    "crm_domains": ("calendar", {"season": 99}),
    "elemental_oblivion": ("world", {"epoch": 9}),
    "fairy_flows": ("scene-1", {"difficulty": 9}),
    "open_table": ("rounds", {"round": 9}),
}


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def empty_the_site():
    call_command("flush", interactive=False, verbosity=0)


@pytest.fixture
def backup(cast, visit, tmp_path):
    game = GameFactory(host=cast.host, players=[cast.ada, cast.ben, cast.outsider], is_public=True)
    Game.objects.update(admission="application")
    Plot(game, cast, visit).plant()
    call_command("backup", tmp_path / "site.zip", stdout=StringIO())
    return tmp_path / "site.zip"


def rewritten(backup, change, folder=""):
    other = backup.with_name("other.zip")
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(other, "w") as new:
        for name in old.namelist():
            new.writestr(folder + name, change(name, old.read(name)))
    return other


def test_a_backup_is_restored_whole_but_never_over_data(backup, cast, visit):
    before = everything()
    assert backup.stat().st_mode & 0o777 == 0o600
    with pytest.raises(CommandError, match="This site has data"):
        restore(backup)
    assert everything() == before
    empty_the_site()
    with pytest.raises(CommandError, match="no site here"):
        call_command("backup", backup)
    call_command("restore", rewritten(backup, lambda _, text: text, "site/"), stdout=StringIO())
    assert everything() == before
    game = Game.objects.get()
    assert "zqpassageqz" in visit(cast.ada).open(url(game, "search/?q=needle")).text
    do(game, "s1", "speak", text="On we go")
    assert UserFactory().pk > cast.outsider.pk


def test_a_damaged_or_newer_backup_changes_nothing(backup):
    empty_the_site()
    before, whole, cut = everything(), backup.read_bytes(), backup.with_name("cut.zip")
    middle = whole.index(b"games_entry.jsonl") + 200
    for content in (b"", whole[:-500], whole[:middle] + b"\0" * 20 + whole[middle + 20 :]):
        cut.write_bytes(content)
        with pytest.raises(CommandError, match="damaged"):
            restore(cut)
    short = rewritten(backup, lambda name, text: b"" if name == "posts_post.jsonl" else text)
    with pytest.raises(CommandError, match="damaged"):
        restore(short)
    newer = rewritten(backup, lambda _, text: text.replace(b'"0001_initial"', b'"9999_later"'))
    with pytest.raises(CommandError, match="newer Turnhall"):
        restore(newer)
    assert everything() == before


def test_a_backup_never_takes_another_key_for_the_sites(backup, settings, tmp_path):
    elsewhere = Site(tmp_path).run("backup", "other.zip")
    assert ("no site's key here" in elsewhere.stderr, list(tmp_path.glob("data/*"))) == (True, [])
    mark_the_sites_key()
    settings.SECRET_KEY = "another"
    with pytest.raises(CommandError, match="not the secret key that the site runs with"):
        call_command("backup", backup)


def test_a_backup_replaces_no_other_kind_of_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", tmp_path / "notes")


def test_there_is_a_frozen_game_for_each_ruleset_and_state_version():
    frozen = set()
    for path in FROZEN:
        with zipfile.ZipFile(path) as archive:
            columns = json.loads(archive.read(MANIFEST))["tables"]["games_game"]["columns"]
            rows = map(json.loads, archive.read("games_game.jsonl").splitlines())
            games = [dict(zip(columns, row, strict=True)) for row in rows]
        frozen |= {(game["ruleset"], game["state_version"]) for game in games}
    assert frozen == {
        (app.label, version)
        for app in installed_rulesets()
        for version in range(1, app.rules.state_version + 1)
    }, "Run `python -m tests.system.frozen.freeze`, and commit what it writes."


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.stem)
def test_each_frozen_game_opens_renders_and_takes_a_move(path, visit):
    restore(path)
    owner = visit(User.objects.get())
    for game in Game.objects.all():
        tabs = owner.open(url(game)).soup.select(".tabs a, .subnav a")
        for address in [*(tab["href"] for tab in tabs), url(game, "story.html")]:
            assert owner.open(address).status == 200, address
        assert owner.open(url(game, "search/?q=the")).soup.select("mark")
        before = game.last_entry
        owner.open(url(game, "jump/")).press("Jump to the next deadline")
        game.refresh_from_db()
        assert game.entries.filter(number__gt=before, kind="deadline").exists()
        sheet, values = MOVES[game.ruleset]
        do(game, "gm", "amend", sheet=sheet, values=values, reason="r")
        do(
            game,
            "gm",
            "rewind",
            before=game.entries.filter(kind="move", number__lte=before).latest("number").number,
            reason="r",
        )
        assert owner.open(url(game)).status == 200
