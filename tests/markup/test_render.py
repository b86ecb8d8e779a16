import random
from html import escape

import pytest
from bs4 import BeautifulSoup

from apps.markup.render import render_post


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("*so* **there**", "<p><em>so</em> <strong>there</strong></p>"),
        ("2*3*4", "<p>2*3*4</p>"),
        ("sh*t and f**k, d*mn", "<p>sh*t and f**k, d*mn</p>"),
        ("un*believ*able *so*on", "<p>un<em>believ</em>able <em>so</em>on</p>"),
        ("¯\\_(ツ)_/¯ ^_^", "<p>¯\\_(ツ)_/¯ ^_^</p>"),
        ("one\ntwo", "<p>one<br>\ntwo</p>"),
        ("    Indented prose.", "<p>Indented prose.</p>"),
        ("[Sarn]: hello", "<p>[Sarn]: hello</p>"),
        ("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("# Dawn", "<h3>Dawn</h3>"),
        ("3. One\n7. Two", '<ol start="3">\n<li>One</li>\n<li value="7">Two</li>\n</ol>'),
        ("The door shut.\n---\nDawn.", "<p>The door shut.</p>\n<hr>\n<p>Dawn.</p>"),
        ("- Where to?\n- North.", "<p>- Where to?<br>\n- North.</p>"),
        ("- Buy rope.\n- Sleep.", "<ul>\n<li>Buy rope.</li>\n<li>Sleep.</li>\n</ul>"),
        ("Ask:\n- Who?\n- Why?", "<p>Ask:</p>\n<ul>\n<li>Who?</li>\n<li>Why?</li>\n</ul>"),
        ("```so it goes\non\n```", "<pre><code>so it goes\non\n</code></pre>"),
        ("שלום\n\nHello", '<p dir="auto">שלום</p>\n<p dir="auto">Hello</p>'),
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
        ("[i]One.\n\nTwo.[/i]", "<p><em>One.</em></p><p><em>Two.</em></p>"),
        ("[ooc]back soon[/ooc]", "<p><small>back soon</small></p>"),
        (
            '[quote="A <b>"]\nHo.\n[/quote]\nHum.',
            "<blockquote><p><cite>A &lt;b&gt;</cite></p><p>Ho.</p></blockquote><p>Hum.</p>",
        ),
        (
            "See: [spoiler]One.\n\nTwo.[/spoiler]",
            "<p>See: </p><details><summary>Spoiler</summary><p>One.</p><p>Two.</p></details>",
        ),
        ("[b]open [wave]x[/wave] [/i] [*]", "<p>[b]open [wave]x[/wave] [/i] [*]</p>"),
        ("[b][i]a[/b]b[/i]", "<p><strong><em>a</em></strong><em>b</em></p>"),
        (
            "[COLOR=#FF0000]a\n\nb[/COLOR]",
            '<p><span class="ink-red">a</span></p><p><span class="ink-red">b</span></p>',
        ),
        ("[color=rgb(41, 105, 176)]a[/color]", '<p><span class="ink-blue">a</span></p>'),
        ('[color="Black"][font=Times New Roman]a[/font][/color]', "<p>a</p>"),
        ("[size=150]a[/size]", '<p><span class="size-large">a</span></p>'),
        ('[SIZE="1"]a[/SIZE][size=4]b[/size]', '<p><span class="size-small">a</span>b</p>'),
        ("[size=24pt]a[/size]", '<p><span class="size-huge">a</span></p>'),
        ("[center]a[/center]b[hr][/hr]", '<div class="to-centre"><p>a</p></div><p>b</p><hr>'),
        ("[code]# *a*\n\n  [b]<[/b][/code]", "<pre><code># *a*  [b]&lt;[/b]</code></pre>"),
        ("[noparse][b]a[/b][/noparse]", "<p>[b]a[/b]</p>"),
        ("[list][*]rope[*]lamp[/list]", "<ul><li>rope</li><li>lamp</li></ul>"),
        ("[LIST=a]\n[*]a\n\n[*]b[/*]\n[/LIST]", '<ol type="a"><li>a</li><li>b</li></ol>'),
        ("[list type=decimal]\n[li]a[/li]\n[/list]", "<ol><li>a</li></ol>"),
        (
            "[table]\n[tr]\n[th]a[/th]\n[td colspan=2]b[/td]\n[/tr]\n[/table]",
            '<table><tbody><tr><th>a</th><td colspan="2">b</td></tr></tbody></table>',
        ),
        ("[td]a[/td]", "<p>[td]a[/td]</p>"),
        ("[ooc=Rules]a[/ooc]", '<div class="ooc"><p><cite>OOC: Rules</cite></p><p>a</p></div>'),
        ("[b:2x9k]a[/b:2x9k] [right now]", "<p><strong>a</strong> [right now]</p>"),
        ("It was ||*he*||", '<p>It was <span class="spoiler" tabindex="0"><em>he</em></span></p>'),
        ("a || b || c", "<p>a || b || c</p>"),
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


@pytest.mark.parametrize(
    "typed",
    [
        *("the inn.no wait", "# of arrows", ">.<", ">:(", ">5 successes", "- Where to?"),
        *("+ 5 XP", "* sighs *", "[Mira](whispering) Hush", "~~~ Later ~~~", "#"),
    ],
)
def test_a_writers_characters_are_kept(typed):
    assert render_post(typed).strip() == f"<p>{escape(typed)}</p>"


@pytest.mark.parametrize(
    "tag",
    [
        'QUOTE="Mira, post: 12, member: 5"',
        'quote="Mira" post_id=12 time=1500000000 user_id=5',
        "quote=Mira post_id=12 time=1500000000",
        "quote author=Mira link=topic=3.msg12#msg12 date=1500000000",
        "QUOTE=Mira;1234",
        "quote name='Mira' timestamp='1500000000' post='12'",
    ],
)
def test_a_quotation_is_credited_by_name_alone(tag):
    assert "<cite>Mira</cite>" in render_post(f"[{tag}]Ho.[/quote]")


@pytest.mark.parametrize(
    ("typed", "inside"),
    [
        ("[url=https://example.org/m][b]map[/b][/url]", "<strong>map</strong>"),
        ("[img]https://example.org/m[/img]", "A picture on example.org"),
        ("[url=https://example.org/m][img]https://a.org/t[/img][/url]", "A picture on a.org"),
        ('[URL unfurl="true"]https://example.org/m[/URL]', "https://example.org/m"),
        ("[b]https://example.org/m[/b]", "https://example.org/m"),
    ],
)
def test_a_link_holds_what_was_meant(typed, inside):
    (link,) = BeautifulSoup(render_post(typed), "html.parser").select("a")
    assert (link["href"], link.decode_contents()) == ("https://example.org/m", inside)


PIECES = [
    *(" ", " ", "\n", "\n", "\n\n", "*", "**", "_", "`", "```", "~~", "||", "|", "# ", "> ", "- "),
    *(
        "\n---\n",
        "\n-|-\n",
        "[",
        "]",
        "(",
        ")",
        "](",
        "<",
        ">",
        "\\",
        "![",
        "[[",
        "]]",
        "[*]",
        "[hr]",
    ),
    *("[color=red]", "[/color]", "[url=https://example.org]", "[/url]", "[size=7]", "[/size]"),
    *("[quote=A]", "[poll=Q]", "[/poll]", "[ooc=B]", "[img]", "[/img]"),
    *(
        tag
        for name in ("b", "quote", "spoiler", "list", "table", "tr", "td", "code", "center", "ooc")
        for tag in (f"[{name}]", f"[/{name}]")
    ),
]


def test_no_word_or_number_is_ever_lost():
    chance = random.Random(0)
    for _ in range(1500):
        words = [chance.choice([f"w{n}x", f"7{n}9", f"\n7{n}9. "]) for n in range(10, 18)]
        text = "".join("".join(chance.choices(PIECES, k=3)) + f" {word} " for word in words)
        drawn = BeautifulSoup(render_post(text), "html.parser")
        for item in drawn.select("li[value], ol > li:first-child"):
            item.insert(0, f" {item.get('value') or item.parent.get('start')} ")
        seen = drawn.get_text()
        assert [word for word in words if word.strip("\n. ") not in seen] == [], text
