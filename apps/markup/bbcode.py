"""The BBCode that people bring from forums. An unknown or unpaired tag stays text."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

DEEPEST = 6  # of one tag inside itself; more would squeeze a phone's column to nothing
INLINE = {"b": "strong", "i": "em", "u": "u", "s": "s", "ooc": "small"}
TAG = re.compile(r"\[(?:(b|i|u|s|ooc)|(quote|spoiler)(?:=([^\[\]\n]{1,100}))?|/(\w{1,7}))\]", re.I)
URL = re.compile(r"\[url(?:=([^\[\]\s]{1,2000}))?\]([^\[\]\n]{1,2000})\[/url\]", re.I)
# A block that opens inside a paragraph leaves these behind.
LITTER = re.compile(r"<p>\s*</p>\n?|(?:(?<=<p>)|(?<=</p>))<br>\n|<br>\n(?=</p>)")


def _url(state: StateInline, silent: bool) -> bool:
    found = URL.match(state.src, state.pos, state.posMax)
    if not found or state.linkLevel:
        return False
    address = (found[1] or found[2]).strip("\"' ")
    address = f"https://{address}" if address.lower().startswith("www.") else address
    if not address.lower().startswith(("http://", "https://", "mailto:")):
        return False
    if not silent:
        state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(address)}
        state.push("text", "", 0).content = found[2]
        state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    found = TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    name = (found[1] or found[2] or found[4]).lower()
    if name not in state.env["closed"]:  # so that [b](address) is still a Markdown link
        return False
    if not silent:
        token = state.push("bbcode", "", 0)
        token.content = found[0]
        token.meta = {"name": name, "closes": bool(found[4]), "label": found[3] or ""}
    state.pos = found.end()
    return True


def _note_closers(state: StateCore) -> None:
    state.env["closed"] = {name.lower() for name in re.findall(r"\[/(\w{1,7})\]", state.src)}


def _html(name: str, label: str) -> tuple[str, str]:
    if name in INLINE:
        return f"<{INLINE[name]}>", f"</{INLINE[name]}>"
    label = escape(label.strip("\"' "))
    if name == "spoiler":
        return f"<details><summary>{label or 'Spoiler'}</summary><p>", "</p></details><p>"
    credit = f"<p><cite>{label}</cite></p>" if label else ""
    return f"<blockquote>{credit}<p>", "</p></blockquote><p>"


def _pair(state: StateCore) -> None:
    """Match opening tags with closing ones, even across paragraphs. The sanitiser mends nesting."""
    opened: dict[str, list[Token]] = {}
    for token in (child for block in state.tokens for child in block.children or []):
        if token.type != "bbcode":
            continue
        token.type, waiting = "text", opened.setdefault(token.meta["name"], [])
        if not token.meta["closes"]:
            waiting.append(token)
        elif waiting:
            opener = waiting.pop()
            if len(waiting) < DEEPEST:
                opener.content, token.content = _html(token.meta["name"], opener.meta["label"])
                opener.type = token.type = "html_inline"


def understand_bbcode(parser: MarkdownIt) -> None:
    parser.core.ruler.before("inline", "bbcode_closers", _note_closers)
    parser.inline.ruler.before("link", "bbcode_url", _url)
    parser.inline.ruler.before("link", "bbcode_tag", _tag)
    parser.core.ruler.after("inline", "bbcode_pairs", _pair)
