"""Markdown as storytellers write it. The result is stored, so a page never renders it twice."""

import nh3
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "a", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
}


def _times_sign(state: StateInline, silent: bool) -> bool:
    """An asterisk between digits is arithmetic: 2*3*4."""
    around = state.src[max(state.pos - 1, 0) : state.pos + 2]
    if len(around) < 3 or around[1] != "*" or not (around[0] + around[2]).isdigit():
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _lower_headings(state: StateCore) -> None:
    """A post's headings sit below the page's own."""
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"


def _parser() -> MarkdownIt:
    parser = MarkdownIt("gfm-like", {"html": False, "breaks": True})
    # Indented prose is prose, an image would load from another host, and a line that looks like
    # a link definition ("[Sarn]: hello") would vanish.
    parser.disable(["code", "image", "reference"])
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)
    parser.core.ruler.push("lower_headings", _lower_headings)
    return parser


_POSTS = _parser()


def render_post(source: str) -> str:
    return nh3.clean(
        _POSTS.render(source),
        tags=TAGS,
        attributes={"a": {"href", "title"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow ugc noopener",
    )
