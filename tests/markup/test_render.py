import pytest

from apps.markup.render import render_post


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("*so* **there**", "<p><em>so</em> <strong>there</strong></p>"),
        ("2*3*4", "<p>2*3*4</p>"),
        ("one\ntwo", "<p>one<br>\ntwo</p>"),
        ("    Indented prose.", "<p>Indented prose.</p>"),
        ("[Sarn]: hello", "<p>[Sarn]: hello</p>"),
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("# Dawn", "<h3>Dawn</h3>"),
        ("`[[code]]` [[]] [[#x]]", "<p><code>[[code]]</code> [[]] [[#x]]</p>"),
    ],
)
def test_a_post_reads_as_its_writer_meant(source, html):
    assert render_post(source).strip() == html


def test_nothing_is_loaded_from_another_host():
    html = render_post("![map](https://example.org/map.png)")
    assert "<img" not in html
    assert 'href="https://example.org/map.png"' in html
