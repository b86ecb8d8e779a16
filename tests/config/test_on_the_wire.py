import gzip

import pytest

from tests.support.factories import GameFactory
from tests.support.games import url

GZIP = {"Accept-Encoding": "gzip"}


def test_assets_are_compressed_and_kept_for_good(db, visit):
    visitor = visit()
    address = visitor.open("/accounts/login/").soup.select_one("link[rel=stylesheet]")["href"]
    answer = visitor.client.get(address, headers=GZIP)
    assert "immutable" in answer["Cache-Control"]
    assert b"color" in gzip.decompress(b"".join(answer))
    other = visitor.client.get(address + "0")
    assert (other["Cache-Control"], b"color" in b"".join(other)) == ("max-age=60, public", True)


@pytest.mark.parametrize(
    ("headers", "compressed"),
    [
        ({"Sec-Fetch-Site": "same-origin"}, True),
        ({"Sec-Fetch-Site": "none"}, True),
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
        ({"Sec-Fetch-Site": "same-origin", "HX-Request": "true"}, False),
        ({}, False),
    ],
)
def test_a_page_is_compressed_only_if_its_reader_asked_for_it(cast, visit, headers, compressed):
    story = url(GameFactory(host=cast.host))
    answer = visit(cast.host).client.get(story, headers=GZIP | headers, secure=True)
    assert (answer.status_code, answer.has_header("Content-Encoding")) == (200, compressed)
