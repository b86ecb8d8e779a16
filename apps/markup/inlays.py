"""Inlays are what needs a game to be drawn: dice, polls, @mentions and uploaded pictures."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, Protocol

from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from apps.markup.bbcode import NEW_LINE, VERBATIM, push_html
from apps.markup.tags import Element, value_of

ROLL = re.compile(
    r"\[(?:gm)?(?:roll|dice)(?: ?=(?P<label>[^\[\]\n]{0,200}))?\]"
    r"(?P<dice>[^\[\]]{0,400})\[/(?:gm)?(?:roll|dice)\]",
    re.I,
)
ROLL_TAG = re.compile(
    r"\[/?(?:gm)?(?:roll|dice)(?:(?: ?=|:? \d*d\d)[^\[\]\n]{0,200})?\](?!\()", re.I
)
COMMAND = re.compile(
    r"^/(?:r|roll|(gm)roll) +((?:[\d(x]*d[\d%f]|pool)[^\[\]\n]{0,200})$", re.I | re.M
)
FOR_GMS = re.compile(r"\[/?gm", re.I)  # if either tag says so
PICTURE = re.compile(r"!\[(?P<alt>[^\[\]\n]{0,300})\]\(picture:(?P<token>[0-9A-Za-z_-]{1,64})\)")
MENTION = re.compile(r"(?<![\w/.])@(?=\w)[^\n@\[\]*`<>]{1,60}")
NAME_END = re.compile(r"\w\b|[^\w\s]")
BULLET = re.compile(r"^(?:\[\*\]|[-*•] ) *")
ACTIVE = ("roll", "mention", "poll")
POLL_MARK = "<span data-poll></span>"
SLOT = re.compile(r'<span data-slot="(\d+)"></span>')


class Inlay(NamedTuple):
    kind: str
    typed: str
    parts: dict[str, Any]


class Shown(NamedTuple):
    """An uploaded picture, as a text shows it."""

    address: str
    large: str  # the address of a larger copy, if there may be one
    size: tuple[int, int] | None = None


class Setting(Protocol):
    """The game that a post is written in."""

    def knows(self, name: str) -> bool: ...

    def mention(self, name: str) -> None: ...

    def roll(self, dice: str | None, *, label: str, for_gms: bool) -> list[str]:
        """Note rolls, and return the keys to their results. `dice` is None for an unpaired tag."""

    def poll(self, terms: str, options: list[str]) -> None: ...

    def picture(self, token: str) -> Shown: ...


def _found(state: StateInline, silent: bool, kind: str, match: re.Match[str], end: int = 0) -> bool:
    end = end or match.end()
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = state.src[state.pos : end], match.groupdict()
    state.pos = end
    return True


def _poll(state: StateInline, silent: bool) -> bool:
    """A poll is drawn as plain text, for search and quotations. Its form is put over that."""
    found = VERBATIM.match(state.src, state.pos, state.posMax)
    if not found or found[1].lower() != "poll":
        return False
    terms = value_of(found[2] or "")
    lines = (BULLET.sub("", line.strip()) for line in found[3].split(NEW_LINE))
    options = [line for line in lines if line]
    if not silent:
        if state.env.get("names") is not None:
            marker = state.push("poll", "", 0)
            marker.meta = {"terms": terms, "options": options, "element": Element(block=True)}
        items = "".join(f"<li>{escape(option)}</li>" for option in options)
        push_html(
            state, f'<div class="poll"><p>{escape(terms)}</p><ul>{items}</ul></div>', block=True
        )
    state.pos = found.end()
    return True


def _inlay(state: StateInline, silent: bool) -> bool:
    names: frozenset[str] | None = state.env.get("names")
    here = (state.src, state.pos, state.posMax)
    if picture := PICTURE.match(*here):
        return _found(state, silent, "picture", picture)
    if names is None or state.src[state.pos] not in "[@":
        return False
    if roll := ROLL.match(*here) or ROLL_TAG.match(*here):
        return _found(state, silent, "roll", roll)
    if mention := MENTION.match(*here):
        for name in _readings(mention):
            if name in names:
                return _found(state, silent, "mention", mention, state.pos + 1 + len(name))
    return False


def _readings(mention: re.Match[str]) -> list[str]:
    """The names that the text after an @ could begin with, the longest first."""
    return [mention[0][1 : word.end()] for word in NAME_END.finditer(mention[0])][::-1]


def names_in(source: str, knows: Callable[[str], bool]) -> frozenset[str]:
    """The known names that a text mentions. Rendering needs nothing else from its game."""
    readings = {name for found in MENTION.finditer(source) for name in _readings(found)}
    return frozenset(filter(knows, readings))


def _with_quoting(tokens: list[Token]) -> Iterator[tuple[Token, bool]]:
    depth = 0
    for token in (each for block in tokens for each in block.children or [block]):
        tags = token.content if token.type == "html_inline" else ""
        depth += token.type == "blockquote_open" or tags.startswith("<blockquote")
        depth -= token.type == "blockquote_close" or "</blockquote" in tags
        yield token, depth > 0


def set_aside(tokens: list[Token]) -> tuple[Inlay, ...]:
    """Replace each inlay by a slot for `lay_in` to fill. Those in a quotation are made inert."""
    inlays: list[Inlay] = []
    linked = False
    for token, quoted in _with_quoting(tokens):
        if token.tag == "a" or re.match(
            "</?a[ >]", token.content if token.type == "html_inline" else ""
        ):
            linked = token.nesting > 0
        if token.type == "picture" or (token.type in ACTIVE and not quoted):
            slot = f'<span data-slot="{len(inlays)}"></span>'
            inlays.append(Inlay(token.type, token.content, token.meta | {"linked": linked}))
            token.type, token.content = "html_inline", slot
        elif token.type in ACTIVE:
            token.type = "text"
    return tuple(inlays)


def _picture(shown: Shown, parts: dict[str, Any]) -> str:
    alt = escape(parts["alt"].strip() or "A picture")
    size = ' width="{}" height="{}"'.format(*shown.size) if shown.size else ""
    image = f'<img src="{shown.address}" alt="{alt}"{size}>'
    zooms = shown.large and not parts["linked"]
    return f'<a class="zoom" href="{shown.large}">{image}</a>' if zooms else image


def _markup(inlay: Inlay, setting: Setting | None) -> str:
    kind, typed, parts = inlay
    if setting is None:  # outside a post, where there are only pictures
        small, large = (
            reverse(name, args=[parts["token"]]) for name in ("any_picture", "large_picture")
        )
        return _picture(Shown(small, large), parts)
    if kind == "picture":
        return _picture(setting.picture(parts["token"]), parts)
    if kind == "mention":
        setting.mention(typed[1:])
        return f"<mark>{escape(typed, quote=False)}</mark>"
    if kind == "poll":
        setting.poll(parts["terms"], parts["options"])
        return POLL_MARK
    for_gms = bool(FOR_GMS.search(typed))
    keys = setting.roll(parts.get("dice"), label=parts.get("label") or "", for_gms=for_gms)
    return " ".join(f'<span data-roll="{key}"></span>' for key in keys)


def lay_in(html: str, inlays: Sequence[Inlay], setting: Setting | None) -> str:
    markup = [_markup(inlay, setting) for inlay in inlays]
    return SLOT.sub(lambda slot: markup[int(slot[1])], html)


def with_commands_as_tags(source: str) -> str:
    """Turn each line such as "/roll 1d20", as typed in chat rooms, into a [roll] tag."""
    return COMMAND.sub(r"[\1roll]\2[/roll]", source)


def understand_inlays(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "inlay", _inlay)
    parser.inline.ruler.before("link", "poll", _poll)
