import io
import json
import random
from datetime import date, datetime
from html import escape
from zoneinfo import ZoneInfo

import pytest
from bs4 import BeautifulSoup

from apps.engine.events import Refusal
from apps.engine.passages import split
from apps.importing.listing import list_files
from apps.importing.plan import Plan
from apps.importing.readers import files, notes
from apps.importing.readers.dates import Answers, read_date
from apps.markup.render import render_post
from tests.importing.samples import POSTS, QUOTES, discord, forum_page, png, wiki, zipped


@pytest.fixture
def listed(tmp_path):
    def listed(content, name="saved.html", **answers):
        (path := tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        list_files([path], Plan(**answers), out := io.StringIO())
        return [json.loads(line) for line in out.getvalue().splitlines()]

    return listed


@pytest.mark.parametrize("engine", POSTS)
def test_each_engine_gives_authors_dates_and_quotations_and_no_signature(listed, engine):
    page = forum_page(
        engine, [(1, "Mira", "Who goes?"), (2, "Zoë", f"{QUOTES[engine]}A <b>friend</b>.")]
    )
    assert [(each["author"], each["at"], each["text"]) for each in listed(page, zone="UTC")] == [
        ("Mira", "2014-03-15T18:30:00+00:00", "Who goes?"),
        ("Zoë", "2014-03-15T19:30:00+00:00", "[quote=Mira]\nWho goes?\n[/quote]\nA [b]friend[/b]."),
    ]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<span style="color: #BF0000">Red</span>', "[color=red]Red[/color]"),
        ("<ul><li>a<li>b</ul>", "[list]\n[*]a\n[*]b\n[/list]"),
        ('<img class="smilies" alt=":)" src="s.gif">', ":)"),
        ('<img src="/map.png">', "[img]https://forum.example.org/map.png[/img]"),
        (
            '<div class="codebox"><p>Code</p><code>a\n b</code></div>',
            "[code]a\n b[/code]",
        ),
        (
            '<div><input value="Show"><div style="display: none">Dead</div></div>',
            "[spoiler]\nDead\n[/spoiler]",
        ),
        (
            '<div class="bbCodeSpoiler"><button><span class="bbCodeSpoiler-button-title">Loot'
            '</span></button><div style="display:none">A key</div></div>',
            "[spoiler=Loot]\nA key\n[/spoiler]",
        ),
        (
            '<div class="hidebox">Run <p class="private">now</p></div>',
            "[private]Run\nnow [/private]",
        ),
        ('<script>alert(1)</script><a href="javascript:x()" onclick="y()">Go</a>', "Go"),
        (
            "<blockquote><div><blockquote><div><cite>Tom wrote:</cite>A</div></blockquote>"
            "B</div></blockquote>",
            "[quote]\n[quote=Tom]\nA\n[/quote]\nB\n[/quote]",
        ),
    ],
)
def test_a_post_keeps_its_form(listed, html, text):
    assert listed(forum_page("phpbb", [(1, "Mira", html)]))[0]["text"] == text


class NoGame:
    def knows(self, name):
        return True

    def __getattr__(self, name):
        raise AssertionError(f"Imported text made a {name}.")


def test_old_words_are_drawn_as_they_stand_and_do_nothing(listed):
    chance = random.Random(0)
    pieces = [
        "[roll]1d100[/roll]",
        "/roll d6",
        "@GM",
        "[private=x]",
        "[/private]",
        "[poll=Q]",
        "[b]",
    ]
    pieces += [
        "[/b]",
        "*",
        "_",
        "`",
        "\\",
        "||",
        "~~",
        "# ",
        "> ",
        "- ",
        "---",
        "&amp;",
        "<b>",
        " ",
        "\n",
        "a",
        "87",
    ]
    typed = ["x" + "".join(chance.choices(pieces, k=8)) + "y" for _ in range(300)]
    posts = [
        (n, "Mira", escape(text).replace("\n", "<br>")) for n, text in enumerate(typed, start=1)
    ]
    for text, read in zip(typed, listed(forum_page("xenforo2", posts)), strict=True):
        assert split(read["text"]) == [read["text"]]
        drawn = BeautifulSoup(render_post(read["text"], NoGame()), "html.parser").text
        assert drawn.split() == text.split()


@pytest.mark.parametrize(
    ("shown", "language", "meant"),
    [
        ("Mo 5. Mär 2012, 14:05", "de", "2012-03-05T14:05"),
        ("Mar Ene 05, 2010 12:10 am", "es", "2010-01-05T00:10"),
        ("Пн мар 05, 2012 9:00 pm", "", "2012-03-05T21:00"),
        ("Posted March 5th, 2012, 12:31 PM", "en", "2012-03-05T12:31"),
        ("2011年7月17日(日) 午後5:51", "ja", "2011-07-17T17:51"),
        ("2012-03-05 14:05", "", "2012-03-05T14:05"),
        ("03-04-2012, 01:00 PM", "en", "2012-04-03T13:00"),
        ("Gestern, 09:15", "de", "2020-05-31T09:15"),
    ],
)
def test_dates_in_other_languages(shown, language, meant):
    assert Answers(None, "dmy", date(2020, 6, 1)).instant(
        shown, language
    ) == datetime.fromisoformat(meant)
    assert read_date("Senior Member") is None


def test_posts_keep_their_order_when_the_clocks_go_back():
    answers = Answers(ZoneInfo("Europe/London"))
    first = answers.instant("Oct 26, 2014 1:50 am", "en")
    assert (
        answers.instant("Oct 26, 2014 1:10 am", "en", after=first).timestamp()
        == first.timestamp() + 1200
    )


def test_a_date_that_can_be_read_two_ways_is_asked_about_unless_another_settles_it(listed):
    april = (18 * 24, "Mira", "x")  # 04-02-2014
    with pytest.raises(Refusal, match=r"04-02-2014.* two ways"):
        listed(forum_page("vbulletin3", [april]))
    assert listed(forum_page("vbulletin3", [april]), order="dmy")[0]["at"].startswith("2014-02-04")
    assert listed(forum_page("vbulletin3", [(1, "Mira", "x"), april]))[1]["at"].startswith(
        "2014-04-02"
    )


def test_discord(listed):
    export = discord(
        {"content": "> Halt\n__No__ ||way|| [roll]d6[/roll] @Tom"},
        {"type": "ChannelPinnedMessage", "content": "Pinned a message."},
        {
            "content": "",
            "embeds": [{"title": "Attack", "fields": [{"name": "To hit", "value": "**17**"}]}],
        },
        {"attachments": [{"url": "media\\map-1A.png", "fileName": "map.png"}]},
    )
    halt, card, picture = listed(zipped({"g.json": export, "media/map-1A.png": png()}), "g.zip")
    assert (halt["author"], halt["at"]) == ("Mira", "2020-05-01T12:00:01+02:00")
    assert halt["text"] == "> Halt\n\n[u]No[/u] ||way|| \\[roll]d6\\[/roll] \\@Tom"
    assert card["text"] == "[quote]\n[b]Attack[/b]\n[b]To hit[/b]\n**17**\n[/quote]"
    assert picture["text"].startswith("![map.png](picture:")


def test_forum_dl(listed):
    post = {"path": ["2", "7"], "subpath": ["9"], "url": "https://f.example.org/", "author": "Mira"}
    lines = [
        {"type": "board", "item": {"path": ["2"]}},
        {
            "type": "post",
            "item": post | {"creation_time": "2014-03-15T18:30:00Z", "content": "<i>Hi</i>"},
        },
        {"type": "thread", "item": {"path": ["2", "7"], "title": "The Gate"}},
    ]
    (read,) = listed("\n".join(map(json.dumps, lines)), "f.jsonl")
    assert (read["author"], read["text"], read["thread"]) == ("Mira", "[i]Hi[/i]", "The Gate")


def test_mediawiki(listed):
    source = (
        "{{Town|ruler=[[Mira]]}}\n'''Old''' and\n[[Dark_Wood#Paths|dark]].<!-- zq -->\n\n"
        "== Gates ==\n* north\n** inner\n# one\n{|\n! a\n|-\n| b\n|}\n[https://example.org site]"
    )
    (page,) = listed(wiki({"Tower": ["First.", escape(source)]}), "w.xml")
    drawn = BeautifulSoup(render_post(page["text"]), "html.parser")
    assert [link.get("data-wiki") or link["href"] for link in drawn("a")] == [
        "Mira",
        "Dark Wood#Paths",
        "https://example.org",
    ]
    assert [cell.text.strip() for cell in drawn(["th", "td"])] == [
        "Town",
        "ruler",
        "Mira",
        "a",
        "b",
    ]
    assert [
        drawn.select_one(each).text.strip() for each in ("h3", "ul ul li", "ol li", "p:has(strong)")
    ] == ["Gates", "inner", "one", "Old and dark."]
    assert "zq" not in page["text"]


def test_notes(listed):
    vault = {
        "Vault/Old Tower.md": "---\ntags: x\n---\n"
        "See [the wood](Places/Dark%20Wood.md). ![[map.PNG]] %%zq%%",
        "Vault/Places/Dark Wood.md": "[private=Mira]A wolf[/private]",
        "Vault/rolls.TXT": "2*3 *not* bold",
        "Vault/map.png": png(),
        "Vault/.obsidian/app.md": "x",
    }
    pages = {each["title"]: each["text"] for each in listed(zipped(vault), "n.zip")}
    assert pages.keys() == {"Old Tower", "Dark Wood", "rolls"}
    assert pages["Old Tower"].startswith("See [[Dark Wood|the wood]]. ![map.PNG](picture:")
    assert pages["Old Tower"].endswith("[private]zq [/private]\n\n[private]tags: x [/private]")
    assert (pages["Dark Wood"], pages["rolls"]) == (
        "[private]A wolf [/private]",
        "2\\*3 \\*not\\* bold",
    )


def in_the_open(text):
    public = "".join(part for part in split(text) if isinstance(part, str))
    drawn = BeautifulSoup(render_post(public), "html.parser")
    for covered in drawn.select("details, .spoiler"):
        covered.extract()
    return drawn.text


HIDING = [
    ("c.json", discord({"content": "Open ||```\nzq\n```||"})),
    ("c.json", discord({"content": "Open ||zq\n\nzq||"})),
    ("p.html", forum_page("phpbb", [(1, "Mira", 'Open <span style="color:#FFFFFF">zq</span>')])),
    *(
        ("n.md", note)
        for note in ("Open\n\n> [!secret]- GM\n> zq", "Open %% zq", "Open <details>zq</details>")
    ),
    *(
        ("w.xml", wiki({"Tower": [escape(f"Open {source}")]}))
        for source in ("{{spoiler|zq}}", "{{GM only|zq}}", '<div class="mw-collapsed">zq</div>')
    ),
]


@pytest.mark.parametrize(("name", "content"), HIDING, ids=range(len(HIDING)))
def test_what_was_covered_stays_covered(listed, name, content):
    (read,) = listed(content, name)
    assert "zq" in read["text"]
    assert in_the_open(read["text"]).strip() == "Open"


@pytest.mark.parametrize(
    "front",
    ["---\nvisibility: private\n---", "---\ntags:\n  - gm-only\n---", "+++\ndraft = true\n+++"],
)
def test_a_note_marked_as_the_gms_own_is_hidden(front):
    assert notes.NOT_FOR_ALL.search(notes.FRONT_MATTER.match(f"{front}\nText")[2])


def test_forwarded_messages_footers_times_and_captions_are_kept(listed):
    message = {
        "content": "",
        "forwardedMessage": {"content": "At <t:1600000000:f>"},
        "embeds": [{"footer": {"text": "Goblin 3/7"}}],
    }
    (post,) = listed(discord(message), "c.json")
    assert (
        post["text"] == "[quote]\nAt 2020-09-13 12:26 UTC\n[/quote]\n[quote]\nGoblin 3/7\n[/quote]"
    )
    (page,) = listed(wiki({"Loot": ["{|\n|+ Loot\n! Name !! Hp\n|-\n| a{{!}}b || 3\n|}"]}), "w.xml")
    drawn = BeautifulSoup(render_post(page["text"]), "html.parser")
    cells = [each.text.strip() for each in drawn(["strong", "th", "td"])]
    assert cells == ["Loot", "Name", "Hp", "a|b", "3"]


SAVED = {
    "page.html": forum_page("phpbb", [(1, "Zoë", "Café “oak”<br>\nand ash")]),
    "chat.json": discord({"content": "x"}).replace("Mira", "Zoë"),
    "wiki.xml": '<?xml version="1.0" encoding="utf-8"?>' + wiki({"Zoë": ["Café\n\nand ash"]}),
    "note.md": "Café “oak”\nand ash",
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", SAVED)
def test_another_encoding_line_end_or_case_reads_the_same(listed, name, encoding):
    resaved = SAVED[name].replace("\n", "\r\n").encode(encoding)
    assert listed(resaved, name[:5] + name[5:].upper()) == listed(SAVED[name], name)


@pytest.mark.parametrize(
    ("name", "content", "because"),
    [
        ("in.html", '<html><body><input type="password"></body></html>', "a sign-in page"),
        ("blog.html", "<html><body><p>Hi</p></body></html>", "not a thread's page from phpBB"),
        *((name, text[:-40], "cut short") for name, text in SAVED.items() if name != "note.md"),
        ("all.zip", zipped(SAVED)[:-30], "cut short"),
        ("odd.json", '{"guild": {}, "channel": {}}', "lacks parts"),
        ("sheet.csv", "a,b", "this is not a saved forum page"),
        ("none.html", "", "empty"),
        ("leak.md", "[private=x]never closed", "never closed"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_bad_file_is_named_with_its_cause(listed, name, content, because):
    with pytest.raises(Refusal, match=f"{name}: .*{because}"):
        listed(content, name)


def test_limits_are_met_before_anything_is_unpacked(listed, monkeypatch):
    monkeypatch.setattr(files, "MOST_UNPACKED_MB", 1)
    with pytest.raises(Refusal, match="unpacks to 3 MB"):
        listed(zipped({"a.txt": "0" * 3 * files.MB}), "a.zip")
    monkeypatch.setattr(files, "MOST_FILES", 2)
    with pytest.raises(Refusal, match="4 files"):
        listed(zipped(SAVED), "a.zip")
