"""What only a post can hold: dice, @mentions and uploaded pictures."""

import re
from collections.abc import Iterator
from html import escape
from typing import Protocol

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


class Setting(Protocol):
    """The game that a post is written in."""

    def knows(self, name: str) -> bool: ...

    def mention(self, name: str) -> None: ...

    def roll(self, dice: str | None, *, label: str, for_gms: bool) -> str:
        """The key by which the result is found. No `dice` means that the tag is unpaired."""

    def picture(self, token: str) -> tuple[str, int, int]:
        """Its address, width and height."""


def _found(state: StateInline, silent: bool, kind: str, match: re.Match[str], end: int = 0) -> bool:
    end = end or match.end()
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = state.src[state.pos : end], match.groupdict()
    state.pos = end
    return True


def _inlay(state: StateInline, silent: bool) -> bool:
    setting: Setting | None = state.env.get("setting")
    if setting is None or state.src[state.pos] not in "[!@":
        return False
    here = (state.src, state.pos, state.posMax)
    if roll := ROLL.match(*here) or ROLL_TAG.match(*here):
        return _found(state, silent, "roll", roll)
    if picture := PICTURE.match(*here):
        return _found(state, silent, "picture", picture)
    if mention := MENTION.match(*here):
        for word in reversed(list(WORD_END.finditer(mention[0]))):  # the longest name that fits
            if setting.knows(mention[0][1 : word.end()]):
                return _found(state, silent, "mention", mention, state.pos + word.end())
    return False


def _with_quoting(tokens: list[Token]) -> Iterator[tuple[Token, bool]]:
    depth = 0
    for token in (each for block in tokens for each in block.children or [block]):
        tags = token.content if token.type == "html_inline" else ""
        depth += token.type == "blockquote_open" or tags.startswith("<blockquote")
        depth -= token.type == "blockquote_close" or "</blockquote" in tags
        yield token, depth > 0


def lay_in(tokens: list[Token], setting: Setting) -> None:
    """A quotation rolls no dice and calls nobody."""
    for token, quoted in _with_quoting(tokens):
        meta = token.meta
        if token.type == "picture":
            address, width, height = setting.picture(meta["token"])
            alt = escape(meta["alt"].strip() or "A picture")
            markup = f'<img src="{address}" alt="{alt}" width="{width}" height="{height}">'
        elif token.type not in ("roll", "mention"):
            continue
        elif quoted:
            markup = escape(token.content)
        elif token.type == "mention":
            setting.mention(token.content[1:])
            markup = f"<mark>{escape(token.content)}</mark>"
        else:
            for_gms = bool(FOR_GMS.search(token.content))
            key = setting.roll(meta.get("dice"), label=meta.get("label") or "", for_gms=for_gms)
            markup = f'<span data-roll="{key}"></span>'
        token.type, token.content = "html_inline", markup


def with_commands_as_tags(source: str) -> str:
    """A line such as "/roll 1d20", which people bring from chat rooms."""
    return COMMAND.sub(r"[\1roll]\2[/roll]", source)


def understand_inlays(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "inlay", _inlay)
