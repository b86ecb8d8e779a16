"""Inlays are what only a post can hold: dice, @mentions and uploaded pictures."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, Protocol

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

ROLL = re.compile(
    r"\[(?:gm)?(?:roll|dice)(?: ?=(?P<label>[^\[\]\n]{0,200}))?\]"
    r"(?P<dice>[^\[\]]{0,400})\[/(?:gm)?(?:roll|dice)\]",
    re.I,
)
ROLL_TAG = re.compile(
    r"\[/?(?:gm)?(?:roll|dice)(?:(?: ?=|:? \d*d\d)[^\[\]\n]{0,200})?\](?!\()", re.I
)
COMMAND = re.compile(r"^/(?:r|roll|(gm)roll) +(\d*d[\d%][^\[\]\n]{0,200})$", re.I | re.M)
FOR_GMS = re.compile(r"\[/?gm", re.I)  # if either tag says so
PICTURE = re.compile(r"!\[(?P<alt>[^\[\]\n]{0,300})\]\(picture:(?P<token>[\w-]{1,64})\)")
MENTION = re.compile(r"(?<![\w/.])@(?=\w)[^\n@\[\]*`<>]{1,60}")
WORD_END = re.compile(r"\w\b")
SLOT = re.compile(r'<span data-slot="(\d+)"></span>')


class Inlay(NamedTuple):
    kind: str
    typed: str
    parts: dict[str, Any]


class Setting(Protocol):
    """The game that a post is written in."""

    def knows(self, name: str) -> bool: ...

    def mention(self, name: str) -> None: ...

    def roll(self, dice: str | None, *, label: str, for_gms: bool) -> str:
        """Note a roll, and return the key to its result. `dice` is None if the tag is unpaired."""

    def picture(self, token: str) -> tuple[str, int, int]:
        """The address, width and height of the picture with this token."""


def _found(state: StateInline, silent: bool, kind: str, match: re.Match[str], end: int = 0) -> bool:
    end = end or match.end()
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = state.src[state.pos : end], match.groupdict()
    state.pos = end
    return True


def _inlay(state: StateInline, silent: bool) -> bool:
    names: frozenset[str] | None = state.env.get("names")
    if names is None or state.src[state.pos] not in "[!@":
        return False
    here = (state.src, state.pos, state.posMax)
    if roll := ROLL.match(*here) or ROLL_TAG.match(*here):
        return _found(state, silent, "roll", roll)
    if picture := PICTURE.match(*here):
        return _found(state, silent, "picture", picture)
    if mention := MENTION.match(*here):
        for name in _readings(mention):
            if name in names:
                return _found(state, silent, "mention", mention, state.pos + 1 + len(name))
    return False


def _readings(mention: re.Match[str]) -> list[str]:
    """The names that the text after an @ could begin with, the longest first."""
    return [mention[0][1 : word.end()] for word in WORD_END.finditer(mention[0])][::-1]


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
    for token, quoted in _with_quoting(tokens):
        if token.type == "picture" or (token.type in ("roll", "mention") and not quoted):
            slot = f'<span data-slot="{len(inlays)}"></span>'
            inlays.append(Inlay(token.type, token.content, token.meta))
            token.type, token.content = "html_inline", slot
        elif token.type in ("roll", "mention"):
            token.type = "text"
    return tuple(inlays)


def _markup(inlay: Inlay, setting: Setting) -> str:
    kind, typed, parts = inlay
    if kind == "picture":
        address, width, height = setting.picture(parts["token"])
        alt = escape(parts["alt"].strip() or "A picture")
        return f'<img src="{address}" alt="{alt}" width="{width}" height="{height}">'
    if kind == "mention":
        setting.mention(typed[1:])
        return f"<mark>{escape(typed, quote=False)}</mark>"
    for_gms = bool(FOR_GMS.search(typed))
    key = setting.roll(parts.get("dice"), label=parts.get("label") or "", for_gms=for_gms)
    return f'<span data-roll="{key}"></span>'


def lay_in(html: str, inlays: Sequence[Inlay], setting: Setting) -> str:
    markup = [_markup(inlay, setting) for inlay in inlays]
    return SLOT.sub(lambda slot: markup[int(slot[1])], html)


def with_commands_as_tags(source: str) -> str:
    """Turn each line such as "/roll 1d20", as typed in chat rooms, into a [roll] tag."""
    return COMMAND.sub(r"[\1roll]\2[/roll]", source)


def understand_inlays(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "inlay", _inlay)
