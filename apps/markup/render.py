"""Markdown as storytellers write it. The result is stored, so a page never renders it twice."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import NamedTuple

import nh3
from django.utils.html import linebreaks
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from apps.engine.events import Refusal
from apps.engine.passages import gap
from apps.engine.text import LONGEST_PAGE, LONGEST_POST, tidy_line
from apps.markup import inlays
from apps.markup.as_typed import keep_as_typed
from apps.markup.bbcode import NEW_LINE, understand_bbcode, with_verbatim_on_one_line
from apps.markup.limits import check_size, keep_within_limits

TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "a", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
    *("u", "small", "cite", "details", "summary", "span", "div", "sub", "sup"),
}
ATTRIBUTES = {
    "a": {"href", "title", "data-wiki"},
    "ol": {"start", "type"},
    "li": {"value"},
    "div": {"class"},
    "span": {"data-slot", "class", "tabindex"},
    **{cell: {"colspan", "rowspan"} for cell in ("td", "th")},
    **{f"h{level}": {"id"} for level in range(3, 7)},
}
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
HOLDS_TEXT = re.compile(r"<(?:p|h[3-6]|ul|ol|td|th|blockquote|summary)(?=[ >])")
WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")


class Heading(NamedTuple):
    depth: int  # 0 for the page's biggest headings
    anchor: str
    text: str


@dataclass(frozen=True)
class RenderedPage:
    html: str
    contents: list[Heading]
    links: set[str]  # the titles that it links to


def _wiki_link(state: StateInline, silent: bool) -> bool:
    """[[Title]], [[Title#Section]], [[#Section]] or [[Title|label]], aimed on display."""
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found or state.linkLevel or not tidy_line(found[1].replace("#", "")):
        return False
    if not silent:
        state.push("link_open", "a", 1).attrs = {"data-wiki": tidy_line(found[1])}
        state.push("text", "", 0).content = (found[2] or "").strip() or found[1].strip()
        state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _parser(*, typed: bool) -> MarkdownIt:
    """For what people type, or else for the shipped pages, which are wrapped at 100 columns."""
    parser = MarkdownIt("gfm-like", {"html": False, "breaks": typed})
    # Indented prose is prose, an image would load from another host, and a line that looks like
    # a link definition ("[Sarn]: hello") would vanish.
    parser.disable(["code", "image", "reference"])
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    if typed:
        parser.use(understand_bbcode).use(inlays.understand_inlays).use(keep_as_typed)
    return parser.use(keep_within_limits)


_TYPED, _SHIPPED = _parser(typed=True), _parser(typed=False)


def _lower_headings(tokens: list[Token]) -> None:
    """The biggest heading becomes an h3, below the site's own."""
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    sizes = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(3 + sizes.index(token.tag), 6)}"


def _html(parser: MarkdownIt, tokens: list[Token], longest_source: int) -> str:
    html = nh3.clean(
        parser.renderer.render(tokens, parser.options, {}),
        tags=TAGS,
        attributes=ATTRIBUTES,
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow ugc noopener" if parser is _TYPED else None,
    )
    check_size(len(html), longest_source=longest_source)
    html = html.replace(NEW_LINE, "\n").replace("<p></p>", "")
    return HOLDS_TEXT.sub(r'\g<0> dir="auto"', html) if RIGHT_TO_LEFT.search(html) else html


@lru_cache(maxsize=128)
def _draw(source: str, names: frozenset[str] | None) -> tuple[str, tuple[inlays.Inlay, ...]]:
    """Parse and sanitise a text. It is cached, so that it can be done before a write's lock."""
    typed = with_verbatim_on_one_line(source)
    typed = typed if names is None else inlays.with_commands_as_tags(typed)
    tokens = _TYPED.parse(typed, {"names": names})
    found = inlays.set_aside(tokens)
    _lower_headings(tokens)
    return _html(_TYPED, tokens, LONGEST_POST), found


def draw_ahead(source: str, knows: Callable[[str], bool]) -> int:
    """Make the next `render_post` of this text quick. Returns about how long its HTML is."""
    return len(_draw(source, inlays.names_in(source, knows))[0])


def render_post(source: str, setting: inlays.Setting | None = None) -> str:
    """Without a `setting`, dice, polls and mentions are only text."""
    names = inlays.names_in(source, setting.knows) if setting else None
    return inlays.lay_in(*_draw(source, names), setting)


def render_stored(source: str) -> str:
    """Render text that it is too late to refuse. If that fails, it is shown as typed."""
    try:
        return render_post(source)
    except Refusal:
        return linebreaks(source, autoescape=True)


def section_anchor(heading: str) -> str:
    """A heading's id. It has a prefix, so that it cannot be the id of a part of the site."""
    return f"s-{slugify(heading, allow_unicode=True)}"


@lru_cache(maxsize=16)
def render_page(source: str, *, shipped: bool = False) -> RenderedPage:
    parser = _SHIPPED if shipped else _TYPED
    tokens = parser.parse(with_verbatim_on_one_line(source))
    _lower_headings(tokens)
    contents, uses = [], Counter[str]()
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            text = "".join(c.content for c in inline.children or [] if c.type != "html_inline")
            anchor = slugify(text) if shipped else section_anchor(text)
            uses[anchor] += 1
            token.attrs["id"] = anchor = anchor if uses[anchor] == 1 else f"{anchor}.{uses[anchor]}"
            contents.append(Heading(int(token.tag[1]) - 3, anchor, text))
    targets = (child.attrs.get("data-wiki") for token in tokens for child in token.children or [])
    whole = {str(target) for target in targets if target}
    links = {*whole, *(target.partition("#")[0] for target in whole)} - {""}
    pictures = inlays.set_aside(tokens)
    html = inlays.lay_in(_html(parser, tokens, LONGEST_PAGE), pictures, None)
    return RenderedPage(html, contents, links)


def fill_gap(frame: str, number: int, passage: str = "", readers: str = "") -> str:
    """Put a private passage's HTML in the gap that was left for it, or else close the gap."""
    box = f'<div class="passage"><p class="readers">Private: {escape(readers)}</p>{passage}</div>'
    mark = gap(number)
    alone = (
        rf"<p\b[^>]*>(?:<(?:span|strong|em|u|s|small)\b[^>]*>)*{mark}(?:</(?!p)\w+>)*</p>|{mark}"
    )
    return re.sub(alone, lambda _: box if readers else "", frame)
