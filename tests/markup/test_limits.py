"""A text is drawn whole or refused, and never while a write holds its lock."""

import random

import pytest
from django.db import connection
from markdown_it import MarkdownIt

from apps.engine.events import Refusal
from apps.markup.render import render_page, render_post, render_stored
from apps.posts.models import Post
from tests.support.games import do, url, voyage

WIDE_TABLES = (("|a" * 100 + "\n" + "|-" * 100 + "\n" + "b\n" * 600 + "\n") * 32)[:50_000]


def nested(levels):
    return "".join(f"{'  ' * level}- level{level}\n" for level in range(levels))


@pytest.mark.parametrize("render", [render_post, lambda text: render_page(text).html])
def test_a_deep_list_is_drawn_with_all_that_follows_or_refused(render):
    html = render(f"{nested(20)}\nThe end.")
    assert (html.count("<li>"), "The end." in html) == (20, True)
    for deeper in (nested(30), ">" * 60 + " deep"):
        with pytest.raises(Refusal, match="20 levels"):
            render(f"{deeper}\n\nThe end.")


def test_a_roll_after_a_deep_list_is_made(cast):
    do(voyage(cast), "s1", "speak", text=f"{nested(10)}\nThen [roll]d6[/roll]", dice=[4])
    assert Post.objects.latest("pk").body.throws[0].total == 4


def test_what_a_row_has_past_the_last_column_is_kept():
    html = render_post("> a | b\n> -|-\n> | 1 | 2 | 3 |\n> 4 | [[Page|label]]\n> 5 | 6 | |")
    assert "<td>2 | 3</td>" in html
    assert ">label</a></td>" in html
    assert "<td>6</td>" in html


def test_no_word_is_lost_from_any_heap_of_markup():
    chance = random.Random(0)
    starts = ["", "- ", "> ", "1. ", "  ", "| ", "-|-\n", "a|b\n-|-\n", "> - " * 8, "[quote]", "\n"]
    for _ in range(300):
        words = [f"w{number}x" for number in range(12)]
        lines = ("".join(chance.choices(starts, k=3)) + f"{word} | {word}y" for word in words)
        text = "\n".join(lines)
        html = render_stored(text)
        assert [word for word in words if html.count(word) != 2] == [], text


def test_a_large_honest_table_is_drawn():
    table = "| name | count | worth |\n|-|-|-|\n" + "| rock | 12 | 90 |\n" * 2600
    assert render_post(table).count("<tr>") == 2601


@pytest.mark.parametrize(
    "text",
    [
        WIDE_TABLES,
        "".join(f"[private=ben]{WIDE_TABLES[:1600]}[/private]" for _ in range(30)),
        "a.com " * 8332 + "end",
    ],
    ids=["tables", "passages", "links"],
)
def test_a_text_that_would_swell_is_refused_and_kept(cast, visit, text):
    game = voyage(cast)
    page = visit(cast.ada).open(url(game)).press("Post as", text=text)
    assert ("too much to draw" in page.errors, page.value("text")) == (True, text)


@pytest.mark.parametrize("button", ["Preview", "Save"])
def test_so_is_a_wiki_page(cast, visit, button):
    form = visit(cast.ada).open(url(voyage(cast), "wiki/new/"))
    page = form.press(button, title="Wide", source=WIDE_TABLES)
    assert ("too much to draw" in page.errors, page.value("source")) == (True, WIDE_TABLES)


def test_text_that_is_already_stored_is_shown_as_typed():
    assert render_stored(">" * 60 + " <b>") == f"<p>{'&gt;' * 60} &lt;b&gt;</p>"


def test_nothing_typed_is_parsed_inside_a_transaction(cast, visit, monkeypatch):
    game, parse, outside = voyage(cast), MarkdownIt.parse, len(connection.atomic_blocks)
    parsed = {}

    def watched(self, source, *more):
        parsed.setdefault(source, set()).add(len(connection.atomic_blocks) > outside)
        return parse(self, source, *more)

    monkeypatch.setattr(MarkdownIt, "parse", watched)
    ada, host = visit(cast.ada), visit(cast.host)
    ada.open(url(game)).press("Post as", text="zq1 @ben [private=ben]zq2[/private]")
    ada.open(url(game, f"posts/{Post.objects.latest('pk').pk}/edit/")).press("Save", text="zq3")
    ada.open(url(game, "aglaia/order/")).press("Give the order", text="zq4")
    host.open(url(game, "aglaia/desk/")).press("Lock and roll").press("Post the turn", story="zq5")
    host.open(url(game, "recap/write/")).press("Pin it", text="zq6")
    page = ada.open(url(game, "wiki/new/")).press("Save", title="Lore", source="zq7")
    page.click("Edit").press("Save", source="zq8")
    assert all(f"zq{number}" in "".join(parsed) for number in range(1, 9))
    assert [source for source, locked in parsed.items() if True in locked] == []
