import base64
import json

from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.home import export
from apps.posts.models import Picture
from tests.support.games import do, url, voyage


def test_a_story_is_sent_in_parts_with_every_post_and_picture_once(cast, visit, monkeypatch):
    game, cast.ada.timezone = voyage(cast), "Asia/Tokyo"
    cast.ada.save()
    monkeypatch.setattr(export, "POSTS", 4)
    Picture.objects.bulk_create(
        Picture(game=game, seat="s1", token=f"t{n}", webp=f"p{n}".encode(), width=1, height=1)
        for n in range(200)
    )
    for start in range(0, 200, 20):
        do(game, "s1", "speak", text="".join(f"![](picture:t{start + n})" for n in range(20)))
    ada = visit(cast.ada)
    with CaptureQueriesContext(connection) as queries:
        page = ada.open(url(game, "story.html"))
    shown = [base64.b64decode(image["src"].partition(",")[2]) for image in page.soup("img")]
    assert shown == [f"p{n}".encode() for n in range(200)]
    assert (page.response.streaming, len(queries) < 40) == (True, True)
    assert "JST" in page.soup.find("time").text


def test_typed_text_that_looks_like_a_link_is_left_alone(cast, visit):
    game = voyage(cast)
    typed = f'<a href="/x"> <img src="{url(game)}pictures/t/">'
    do(game, "s1", "speak", text=f"`{typed}`")
    assert typed in visit(cast.ada).open(url(game, "story.html")).text


def test_the_data_has_every_roll_and_page_in_order(cast, visit, monkeypatch):
    game = voyage(cast)
    monkeypatch.setattr(export, "ROLLS", 2)
    monkeypatch.setattr(export, "PAGES", 2)
    for title in "CAB":
        do(game, "s1", "write_page", title=title, text="Line\u2028one\nand two")
        do(game, "s1", "speak", text="[roll]d6[/roll]")
    data = json.loads(visit(cast.ada).open(url(game, "data.json")).html)
    assert [roll["number"] for roll in data["rolls"]] == list(range(1, game.last_roll_in_posts + 1))
    pages = [page for page in data["wiki"] if page["title"] in "ABC"]
    page = {"source": "Line\u2028one\nand two", "hidden": False}
    assert pages == [page | {"title": title} for title in "ABC"]
