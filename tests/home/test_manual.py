from pathlib import Path

import pytest

from apps.api.reference import tables_of_moves
from apps.home.manual import PAGES


@pytest.mark.parametrize("slug", PAGES)
def test_every_link_anchor_and_picture_leads_somewhere(slug, db, visit):
    visitor = visit()
    text = visitor.open(f"/manual/{slug}/").soup.select_one(".manual")
    assert text.h1
    for picture in text.select("img"):
        assert (visitor.client.get(picture["src"]).status_code, bool(picture["alt"])) == (200, True)
    for link in {each["href"] for each in text.select("a")}:
        path, _, anchor = link.partition("#")
        target = visitor.open(path or f"/manual/{slug}/")
        assert (target.status, not anchor or bool(target.soup.find(id=anchor))) == (200, True), link


def test_the_tables_of_moves_are_those_of_the_moves():
    written = (Path(__file__).parents[2] / "docs/moves.md").read_text("utf-8")
    assert written == tables_of_moves(), "Run: turnhall list_moves > docs/moves.md"
