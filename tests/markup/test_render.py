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
        ("`[[code]]` [[]] [[#]]", "<p><code>[[code]]</code> [[]] [[#]]</p>"),
    ],
)
def test_a_post_reads_as_its_writer_meant(source, html):
    assert render_post(source).strip() == html


def test_nothing_is_loaded_from_another_host():
    html = render_post("![map](https://example.org/map.png)")
    assert "<img" not in html
    assert 'href="https://example.org/map.png"' in html


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[b]Now[/b], [I]softly[/i]", "<p><strong>Now</strong>, <em>softly</em></p>"),
        ("[i](aside)[/i] [u]*a*[/u]", "<p><em>(aside)</em> <u><em>a</em></u></p>"),
        ("[i]One.\n\nTwo.[/i]", "<p><em>One.</em></p><em></em><p><em>Two.</em></p>"),
        ("[ooc]back soon[/ooc]", "<p><small>back soon</small></p>"),
        (
            '[quote="A <b>"]\nHo.\n[/quote]\nHum.',
            "<blockquote><p><cite>A &lt;b&gt;</cite></p><p>Ho.</p></blockquote><p>Hum.</p>",
        ),
        (
            "See: [spoiler]One.\n\nTwo.[/spoiler]",
            "<p>See: </p><details><summary>Spoiler</summary><p>One.</p><p>Two.</p></details>",
        ),
        ("[b]open [color=red]x[/color] [/i]", "<p>[b]open [color=red]x[/color] [/i]</p>"),
        ("`[b]x[/b]`", "<p><code>[b]x[/b]</code></p>"),
        ("[url=javascript:x]a[/url]", "<p>[url=javascript:x]a[/url]</p>"),
    ],
)
def test_bbcode_reads_as_meant(typed, shown):
    assert render_post(typed).replace("\n", "") == shown


@pytest.mark.parametrize(
    "typed",
    [
        "[url]https://example.org/a_b_c[/url]",
        '[URL="https://example.org/a_b_c"]here[/URL]',
        "[b](https://example.org/a_b_c)",
    ],
)
def test_links_of_either_kind(typed):
    assert '<a href="https://example.org/a_b_c" rel="nofollow' in render_post(typed)


def test_quotes_nest_only_so_deep():
    assert render_post("[quote]" * 3000 + "x" + "[/quote]" * 3000).count("<blockquote>") == 6
