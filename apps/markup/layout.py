"""BBCode opens and closes wherever it likes. This makes well-formed paragraphs of it.

A block ends the paragraph that it stands in, and a style that is open at the end of one paragraph
is opened again in the next.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

MOST_STYLES = 12  # at once, since each is written again for every paragraph


def _html(content: str) -> Token:
    return Token("html_inline", "", 0, content=content)


def _is_block(token: Token) -> bool:
    return "element" in token.meta and token.meta["element"].block


def _is_blank(token: Token) -> bool:
    is_space = token.type == "text" and not token.content.strip()
    return is_space or token.type in ("softbreak", "hardbreak")


def _kind(token: Token) -> str:
    return token.meta.get("name") or f"markdown {token.tag}"


def _is_link(token: Token) -> bool:
    return token.tag == "a" or token.content.startswith("<a ")


def _closings(styles: list[Token]) -> list[Token]:
    ends = (t.meta["element"].closing if "element" in t.meta else f"</{t.tag}>" for t in styles)
    return [_html(end) for end in ends][::-1]


def _restyle(token: Token, styles: list[Token]) -> list[Token]:
    """Open or close one of `styles`, and return the markup that does so."""
    if token.nesting > 0:
        if len(styles) == MOST_STYLES or (_is_link(token) and any(map(_is_link, styles))):
            return []
        styles.append(token)
        return [token]
    for place in reversed(range(len(styles))):
        if _kind(styles[place]) == _kind(token):
            closings = _closings(styles[place:])
            del styles[place]
            return [*closings, *styles[place:]]
    return []


def _run(tokens: list[Token], styles: list[Token], *, paragraph: bool) -> list[Token]:
    """The text between two blocks, less the line breaks that only set those off."""
    seen = [place for place, t in enumerate(tokens) if not (t.nesting or _is_blank(t))]
    laid: list[Token] = []
    for place, token in enumerate(tokens):
        if seen and place == seen[0]:
            laid += [_html("<p>" * paragraph), *styles]
        markup = _restyle(token, styles) if token.nesting else [token]
        if seen and seen[0] <= place <= seen[-1]:
            laid += markup
        if seen and place == seen[-1]:
            laid += [*_closings(styles), _html("</p>\n" * paragraph)]
    styles[:] = [each for each in styles if not (seen and _is_link(each))]
    return laid


def _arranged(children: list[Token], styles: list[Token], *, paragraph: bool) -> Iterator[Token]:
    bare = False
    for is_block, group in groupby(children, _is_block):
        tokens = list(group)
        if is_block:
            bare = tokens[-1].nesting >= 0 and tokens[-1].meta["element"].bare
        yield from tokens if is_block else _run(tokens, styles, paragraph=paragraph and not bare)


def lay_out(state: StateCore) -> None:
    styles: list[Token] = []
    for place, (opening, inline) in enumerate(pairwise(state.tokens)):
        if inline.type == "inline" and state.env.get("has_tags"):
            paragraph = opening.type == "paragraph_open" and not opening.hidden
            if paragraph:
                opening.hidden = state.tokens[place + 2].hidden = True
            inline.children = list(_arranged(inline.children or [], styles, paragraph=paragraph))
