"""What is typed outside posts has the same markup, drafts and pictures."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from apps.markup.from_html import Converter
from tests.support.games import do, url, voyage


def send(visitor, address, **fields):
    visitor.open("/wiki/new/")
    token = visitor.client.cookies["csrftoken"].value
    return visitor.client.post(address, fields | {"csrfmiddlewaretoken": token}).json()


def upload(visitor, address, size=(40, 30), kind="PNG"):
    Image.new("RGB", size, "teal").save(file := io.BytesIO(), kind)
    return send(visitor, address, picture=SimpleUploadedFile("map", file.getvalue()))["text"]


def test_a_draft_is_kept_until_its_form_is_taken(cast, visit):
    game, ada = voyage(cast), visit(cast.ada)
    box, place = url(game, "box/"), f"{url(game, 'wiki/new/')} source"
    assert "<strong>Old</strong>" in send(ada, box, place=place, text="[b]Old[/b]")["preview"]
    assert send(visit(cast.ada), box, place=place)["kept"]["text"] == "[b]Old[/b]"
    assert send(visit(cast.ben), box, place=place)["kept"] is None
    form = {"title": "T", "source": "New", "form_draft": place}
    ada.client.post(
        url(game, "wiki/new/"),
        form | {"csrfmiddlewaretoken": ada.client.cookies["csrftoken"].value},
    )
    assert send(ada, box, place=place)["kept"] is None


def test_a_picture_opens_for_those_who_can_read_its_text(cast, visit):
    game, host = voyage(cast), visit(cast.host)
    shown, hidden = (upload(host, url(game, "pictures/")) for _ in range(2))
    do(game, "gm", "write_page", title="Maps", text=f"{shown} [private]{hidden}[/private]")
    images = host.open(url(game, "wiki/?title=Maps")).soup.select(".prose img")
    statuses = {
        who: [visit(getattr(cast, who)).open(image["src"]).status for image in images]
        for who in ("host", "ada", "outsider")
    }
    assert statuses == {"host": [200, 200], "ada": [200, 404], "outsider": [404, 404]}
    assert visit(cast.ada).open(url(game, "story.html")).html.count("data:image/webp;base64,U") == 1


def test_a_pitch_has_markup_and_a_picture_from_before_its_game(cast, visit):
    picture = upload(visit(cast.host), "/writing/pictures/")
    game = voyage(cast, pitch=f"[b]Grim[/b] ||doom|| {picture}", is_public=True)
    page = visit().open(f"/invitation/{game.invitation.token}/").soup
    assert page.select_one(".prose strong").text == "Grim"
    assert visit().open(page.select_one(".prose img")["src"]).status == 200
    assert "Grim (spoiler)" in visit().open("/games/").text


@pytest.mark.parametrize("kind", ["JPEG", "AVIF"])
def test_a_map_keeps_a_large_copy_and_pages_load_a_small_one(cast, visit, kind):
    game, ada = voyage(cast), visit(cast.ada)
    do(game, "s1", "speak", text=upload(ada, url(game, "pictures/"), (5000, 250), kind))
    link = visit(cast.ben).open(url(game)).soup.select_one("a.zoom")
    copies = (visit(cast.ben).client.get(at).content for at in (link.img["src"], link["href"]))
    assert [Image.open(io.BytesIO(each)).size for each in copies] == [(1280, 64), (4096, 205)]
    assert visit(cast.outsider).open(link["href"]).status == 404


def test_speech_takes_its_voices_colour(cast, visit):
    game, ada = voyage(cast), visit(cast.ada)
    ada.open(url(game, "portraits/")).press("Set", colour="teal")
    do(game, "s1", "speak", text='"Go *now*," he said of the 6" nail.\n\n> "Not his"\n\n“Yes”')
    speech = ada.open(url(game)).soup.select(".speaks-teal .speech")
    assert "".join(each.text for each in speech) == '"Go now,"“Yes”'


def test_a_gms_notes_are_a_hidden_page(cast, visit):
    game = voyage(cast)
    notes = visit(cast.host).open(url(game)).click("GM's notes").press("Add it", note="Trap")
    assert "Trap Key" in notes.press("Add it", note="Key").text
    assert visit(cast.ada).open(url(game, "notes/")).status == 403
    assert "notes" not in visit(cast.ada).open(url(game, "wiki/")).text


@pytest.mark.parametrize(
    ("query", "found"),
    [("moonbl", True), ("cathedra", True), ('"moonbl"', False), ("검을", True), ("oonb", False)],
)
def test_search_finds_the_start_of_a_word_and_any_part_of_a_korean_one(cast, visit, query, found):
    game = voyage(cast)
    do(game, "s1", "speak", text="The moonblade of the cathedral. 달빛검을 들었다")
    assert ("moonblade" in visit(cast.ben).open(url(game, f"search/?q={query}")).text) == found


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            '<b style="font-weight:normal"><p><span style="font-weight:700;color:#000000">Mira '
            '</span><span style="font-style:italic;font-size:11pt">ran</span></p>'
            "<p>[roll]d6[/roll]</p></b>",
            "[b]Mira[/b] [i]ran[/i]\n\n[roll]d6[/roll]",
        ),
        (
            "<style>p{}</style><h1>Kit</h1><p style='mso-list:l0'><span style='mso-list:Ignore'>·"
            "&nbsp;</span>rope<o:p></o:p></p><p style='mso-list:l0'><span style='mso-list:Ignore'>·"
            "</span>lamp</p>",
            "## Kit\n\n- rope\n- lamp",
        ),
        (
            '<table><tr><td><p>a</p></td><td><a href="https://example.org/">b</a></td></tr></table>',
            "[table]\n[tr][td]a[/td][td][url=https://example.org/]b[/url][/td][/tr]\n[/table]",
        ),
        (
            "<ol><li>a<li><font color=red>b</font></ol>",
            "[list=1]\n[*]a\n[*][color=red]b[/color]\n[/list]",
        ),
        ("<div>" * 5000 + "deep", "deep"),
    ],
    ids=["google-docs", "word", "table", "list", "deep"],
)
def test_pasted_formatting_becomes_markup(html, text):
    assert Converter().convert(html) == text
