import json
import re
import subprocess
import sys
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from apps.games.models import Roll
from apps.importing import old_posts, staging
from apps.importing.command import import_files
from apps.importing.models import Import, Item, Piece
from apps.importing.plan import Plan
from apps.importing.work import work_on_next
from apps.notices.models import Notice
from apps.posts.models import Picture, Post
from tests.importing.samples import FORUM, discord, forum_page, long_thread, png, wiki, zipped
from tests.support.games import do, miscounted, url, voyage


def work():
    while work_on_next():
        pass


@pytest.fixture
def game(cast):
    return voyage(cast, title="Gate")


@pytest.fixture
def preview(game, cast, visit):
    host = visit(cast.host)

    def preview(files, into=game):
        files = [
            SimpleUploadedFile(n, c.encode() if isinstance(c, str) else c)
            for n, c in dict(files).items()
        ]
        page = host.open(url(into, "imports/")).press("Upload", files=files)
        work()
        return host.open(page.path) if not page.errors else page

    preview.host = host
    return preview


def bring(page, **choices):
    after = page.press("Import", choices)
    assert not after.errors
    work()
    return after


def story(game):
    return [
        post.source
        for post in Post.objects.filter(thread__game=game, place__lt=0).order_by("place", "pk")
    ]


def test_old_posts_come_first_as_they_were_and_stir_nobody(game, preview, cast, visit):
    ada = visit(cast.ada)
    ada.open(url(game))
    notices = Notice.objects.count()
    page = preview(long_thread(40, words="Day {n}, @ben: [roll]1d100[/roll] = 87"))
    assert "40 posts, from 15 Mar 2014 to 17 Mar 2014" in page.text
    assert "Choose one" in page.text
    assert page.press("Import").errors
    bring(page, zone="Europe/Paris", place0="story", author0="+")

    first = ada.open(url(game, "?page=1")).soup.select(".post")[:3]
    assert [post.strong.text for post in first] == ["Old Tom", "ada", "Mira"]
    assert all(
        words in first[0].text
        for words in ("Imported", "15 Mar 2014, 17:30 UTC", "[roll]1d100[/roll] = 87")
    )
    assert ["Edit" in post.text for post in first] == [False, True, False]
    assert (Roll.objects.count(), Notice.objects.count()) == (0, notices)
    assert "unread post" not in ada.open("/").text
    assert "Day 33," in ada.open(url(game, 'search/?q="day 33"')).text
    assert game.seats.get(label="Old Tom").claim is not None
    assert (Item.objects.exists(), Piece.objects.exists()) == (False, False)
    do(game, "s1", "edit_post", post=int(first[1]["id"][5:]), text=story(game)[1] + " Mended.")
    download = ada.open(url(game, "story.html")).text
    assert download.index("Day 1,") < download.index("Day 40,") < download.index("Landfall")


def test_a_second_upload_adds_only_what_is_new_and_in_its_place(game, preview):
    pages = dict(long_thread(45))
    page = preview({name: pages[name] for name in ("gate-3.html", "gate-1.html")})
    assert "not in this upload: 2." in page.text
    bring(page, zone="UTC")
    again = preview({"all.zip": zipped(pages | {"copy.html": pages["gate-2.html"]})})
    assert "15 posts" in again.text
    assert "30 more are in this game already" in again.text
    bring(again)
    assert story(game) == [f"Day {n}." for n in range(1, 46)]
    assert game.threads.filter(title="The Gate").count() == 1


def test_pictures_and_links_between_posts_survive_and_all_can_be_undone(game, preview, cast, visit):
    rows = [Post.objects.count(), game.threads.count(), 0, 0, 0]
    posts = [
        (
            1,
            "Mira",
            f'<a href="{FORUM}viewtopic.php?p=2#p2">below</a> <img src="gate_files/Map.png">',
        ),
        (2, "Mira", f'<a href="{FORUM}viewtopic.php?p=99">lost</a> <img src="gate_files/bad.png">'),
    ]
    files = {
        "gate.html": forum_page("phpbb", posts),
        "gate_files/map.png": png(),
        "gate_files/bad.png": "x",
    }
    done = bring(preview({"g.zip": zipped(files), "w.xml": wiki({"Tower": ["Old."]})}), zone="UTC")
    ben = visit(cast.ben)
    thread = ben.open(url(game, "threads/talk/")).click("The Gate")
    assert ben.open(thread.soup.select_one(".prose img")["src"]).status == 200
    assert "a picture that could not be read" in thread.click("below").text
    assert thread.soup.find("a", string="lost")["href"].startswith(FORUM)
    assert miscounted() == []

    preview.host.open(done.path).click("Undo this import").press("Undo it")
    work()
    left = [Post.objects, game.threads, game.pages, Picture.objects, Import.objects]
    assert [each.count() for each in left] == rows


def test_an_import_into_the_story_is_counted_and_is_no_news(game, preview, cast, visit):
    story, posts = game.threads.get(slug="story"), [(1, "Mira", "One."), (2, "Mira", "Two.")]
    page = preview({"gate.html": forum_page("phpbb", posts)})
    where = page.soup.select_one("select:has(option[value=story])")["name"]
    done = bring(page, zone="UTC", **{where: "story"})
    after = game.threads.get(slug="story")
    assert (after.open_posts, after.last_post) == (story.open_posts + 2, story.last_post)
    preview.host.open(done.path).click("Undo this import").press("Undo it")
    work()
    assert game.threads.get(slug="story").open_posts == story.open_posts


def test_a_wiki_keeps_its_versions_and_redirects_and_never_undoes_an_edit(
    game, preview, cast, visit
):
    do(game, "s1", "write_page", title="Wood", text="Ours.")
    pages = {
        "Keep": ["#REDIRECT [[Tower]]"],
        "Tower": ["Old.", "Older. [[Keep]]"],
        "Wood": ["Dark."],
    }
    bring(preview({"w.xml": wiki(pages)}))
    ada = visit(cast.ada)
    tower = ada.open(url(game, "wiki/?title=Keep"))
    assert "Older. Keep" in tower.text
    assert "Mira, Fri 2 Jan 2015" in tower.text
    assert sorted(game.pages.values_list("title", "source")) == [
        ("Tower", "Older. [[Keep]]"),
        ("Wood", "Ours."),
        ("Wood (imported)", "Dark."),
    ]
    tower.click("Edit").press("Save", source="Mine.")
    bring(
        preview(
            {"w.xml": wiki({"Tower": ["Old.", "Older.", "Oldest."], "Wood": ["Dark.", "Darker."]})}
        )
    )
    assert sorted(game.pages.values_list("source", flat=True)) == ["Darker.", "Mine.", "Ours."]


def test_what_was_private_arrives_closed(game, preview, cast, visit):
    hidden = forum_page(
        "phpbb", [(1, "Mira", 'Open <div class="hidebox">zqpart</div>'), (2, "Mira", "zqpost")]
    )
    files = {
        "dm.json": discord({"content": "zqdirect"}, kind="DirectTextChat"),
        "p.html": hidden.replace('id="p2" class="post"', 'id="p2" class="post disapproved"'),
        "n.zip": zipped({"Plot.md": "---\nprivate: true\n---\nzqpage"}),
    }
    page = preview(files)
    assert "3 of these are marked as hidden" in page.text
    assert "It was private" in page.text
    assert visit(cast.ada).open(page.path).status == 403
    bring(page, zone="UTC")
    seen = [
        set(re.findall(r"zq\w+", visit(who).open(url(game, "data.json")).html))
        for who in (cast.ada, cast.host)
    ]
    assert seen == [set(), {"zqpart", "zqpost", "zqdirect", "zqpage"}]


def test_one_turnhall_reads_anothers_download(game, preview, cast, visit):
    do(
        game,
        "s1",
        "speak",
        text="[color=teal]Hi[/color] [[Lore]] [roll]d6[/roll] [private]zq[/private]",
        dice=[4],
    )
    do(game, "gm", "write_page", title="Lore", text="Old.")
    other = voyage(cast)
    download = visit(cast.host).open(url(game, "data.json")).html
    assert "zq" not in json.dumps(
        json.loads(visit(cast.ben).open(url(game, "data.json")).html)["posts"]
    )
    bring(preview({"g.json": download}, into=other), place0="story")
    post = Post.objects.filter(thread__game=other, place__lt=0, source__contains="Hi").get()
    assert (post.seat, post.voice, other.rolls.count()) == ("s1", "Sarn", 0)
    assert post.source.startswith("[color=teal]Hi[/color] [[Lore]] d6 4 ")
    assert (post.source.endswith("[private]zq [/private]"), other.pages.get().source) == (
        True,
        "Old.",
    )


def test_one_bad_file_stops_the_whole_upload(game, preview):
    page = preview([*long_thread(30), ("in.html", "<html><input type=password></html>")])
    assert "in.html: this is a sign-in page" in page.errors
    assert (story(game), Item.objects.count()) == ([], 0)
    assert "cut short" in preview({"a.zip": zipped(long_thread(30))[:-30]}).errors


@pytest.mark.parametrize(("part", "name"), [(staging, "_keep_what_is_new"), (old_posts, "store")])
def test_a_killed_workers_import_is_finished_by_the_next(
    game, preview, monkeypatch, time_machine, part, name
):
    real, calls = getattr(part, name), []

    def dies_once(*arguments):
        real(*arguments)
        calls.append(name)
        if len(calls) == 1 + (name == "store"):
            raise SystemExit

    def through_a_kill(step):
        try:
            step()
        except SystemExit:
            assert not work_on_next()  # its lease still runs
            time_machine.move_to(timezone.now() + timedelta(minutes=1))
            work()

    monkeypatch.setattr(old_posts, "BATCH", 10)
    monkeypatch.setattr(part, name, dies_once)
    through_a_kill(lambda: preview(long_thread(35)))
    page = preview.host.open(url(game, f"imports/{Import.objects.get().pk}/"))
    through_a_kill(lambda: bring(page, zone="UTC"))
    assert (len(calls) > 1, story(game)) == (True, [f"Day {n}." for n in range(1, 36)])


def test_an_upload_that_nobody_imports_is_cleared_away(preview, time_machine):
    preview(long_thread(3))
    time_machine.move_to(timezone.now() + timedelta(days=8))
    work()
    assert (Import.objects.exists(), Item.objects.exists()) == (False, False)


def test_the_command_lists_with_no_site_and_imports_to_a_game(game, tmp_path, capsys):
    for name, page in long_thread(20):
        (tmp_path / name).write_text(page, "utf-8")
    command = [sys.executable, "manage.py", "import", "--list", str(tmp_path)]
    printed = subprocess.run(
        command, capture_output=True, env={"TURNHALL_DATA_DIR": str(tmp_path / "no")}, check=True
    )
    assert (len(printed.stdout.splitlines()), (tmp_path / "no").exists()) == (20, False)
    import_files("gate", [tmp_path], Plan(zone="UTC"), sys.stdout, preview=False)
    assert ("Imported 20 posts" in capsys.readouterr().out, len(story(game))) == (True, 20)
