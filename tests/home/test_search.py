from urllib.parse import urlencode

import pytest

from tests.support.games import do, url, voyage


@pytest.fixture
def game(cast):
    game = voyage(cast)
    do(
        game,
        "s1",
        "speak",
        text="Will **sailed** to the Café of Красный, 東京タワー. [b]Sea[/b]weed.",
    )
    do(game, "s2", "chat", text="The red sail, in 1204.")
    do(game, "gm", "write_page", title="Harbours", text="Where ships sail.")
    return game


def found(visitor, path, query):
    page = visitor.open(f"{path}?{urlencode({'q': query})}")
    assert page.status == 200
    return [link.text.split(",")[0] for link in page.soup.select(".rows a")]


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ("  SAILING ", ["Harbours", "ben", "Sarn"]),
        *((query, ["Sarn"]) for query in ("will", "cafe", "CAFÉ", "красный", "東京", "seaweed")),
        *((query, ["ben"]) for query in ("sail red", "“red sail”", "1204")),
        ("harbour", ["Harbours"]),
        ("moss aboard", ["Moss"]),
        *((query, []) for query in ('"sail red"', "京東", "sail' OR NOT (x* \"", "!:&|", "\x00")),
    ],
)
def test_both_engines_find_the_same(game, cast, visit, query, hits):
    assert found(visit(cast.ada), url(game, "search/"), query) == hits


def test_the_index_follows_edits_and_keeps_to_ones_own_games(game, cast, visit):
    ben = visit(cast.ben)
    ben.open(url(game, "threads/talk/")).click("Edit").press("Save", text="A blue oar")
    do(game, "gm", "write_page", title="Harbours", text="Oars only.")
    assert found(ben, "/search/", "sail") == ["Sarn"]
    assert found(ben, "/search/", "oar") == ["Harbours", "ben"]
    assert found(visit(cast.outsider), "/search/", "oar") == found(visit(), "/search/", "oar") == []


def test_results_are_paged_and_marked(game, cast, visit):
    for number in range(30):
        do(game, "s1", "chat", text=f"<b>Knot</b> {number}")
    page = visit(cast.ada).open(url(game, "search/?q=knots"))
    assert [mark.text for mark in page.soup.select("mark")] == ["<b>Knot</b>"] * 25
    assert len(page.click("Older").soup.select("mark")) == 5


@pytest.mark.parametrize("before", [199, 300, 12_000])
def test_a_phrase_is_found_anywhere_in_a_repetitive_text(game, cast, visit, before):
    do(game, "s1", "write_page", title="Chant", text="row oar " * (before // 2) + "oar row boats")
    ada, path = visit(cast.ada), url(game, "search/")
    assert found(ada, path, '"oar row boat"') == ["Chant"]
    assert found(ada, path, '"oar boat"') == []


def test_every_wiki_page_that_matches_can_be_reached(game, cast, visit):
    for number in range(26):
        do(game, "s1", "write_page", title=f"Reef {number:02}", text="Coral")
    page = visit(cast.ada).open(url(game, "search/?q=coral")).click("More wiki pages")
    assert [link.text for link in page.soup.select(".rows a")] == ["Reef 25"]
