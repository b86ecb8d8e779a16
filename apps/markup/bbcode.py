"""Finding the BBCode that people bring from forums. An unknown or unpaired tag stays text."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from apps.markup.layout import lay_out
from apps.markup.tags import MEANINGS, SINGLES, SPOILER, Element, element_for, web_address

DEEPEST = 6  # of one tag inside itself; more would squeeze a phone's column to nothing
NEW_LINE = "\x04"  # inside a tag that is read whole, so that Markdown finds no blocks there

# phpBB keeps a post's tags as [b:1x2y3z].
TAG = re.compile(
    r"\[(/?)(\*|[a-z][a-z\d]{0,9})((?:=| )[^\[\]\n]{0,2000}?)??(?::\w{1,8}){0,2} ?/?\]", re.I
)
VERBATIM = re.compile(
    r"(?<!\\)\[(code|php|html|pre|icode|noparse|nobbc|plain|poll)((?:=| )[^\[\]\n]{0,400})?\]"
    r"((?:(?!\[\1[]= ]).)*?)\[/\1\]",
    re.I | re.S,
)
ADDRESS = re.compile(
    r"\[(url|iurl|img|email|video|media|youtube)((?:=| )[^\[\]\n]{0,300})?\]"
    r"\s?([^\[\]\s]{1,2000})\s?\[/\1\]",
    re.I,
)
IMAGE = re.compile(r"!\[([^\[\]\n]{0,300})\]\((https?://[^\s()]{1,2000})\)")
BARS = re.compile(r"\|\|(?=[^\s|])(?:(?!\|\|).){1,5000}(?<=\S)\|\|", re.S)
YOUTUBE = "https://www.youtube.com/watch?v="


def with_verbatim_on_one_line(source: str) -> str:
    return VERBATIM.sub(lambda found: found[0].replace("\n", NEW_LINE), source)


def push_html(state: StateInline, html: str, *, block: bool = False) -> Token:
    token = state.push("html_inline", "", 0)
    token.content, token.meta = html, {"element": Element(block=block)}
    state.env["has_tags"] = True
    return token


def _verbatim(state: StateInline, silent: bool) -> bool:
    found = VERBATIM.match(state.src, state.pos, state.posMax)
    if not found or found[1].lower() == "poll":
        return False
    name, text = found[1].lower(), escape(found[3].strip(NEW_LINE), quote=False)
    if not silent and name in ("noparse", "nobbc", "plain"):
        push_html(state, text.replace(NEW_LINE, "<br>\n"))
    elif not silent and name == "icode":
        push_html(state, f"<code>{text}</code>")
    elif not silent:
        push_html(state, f"<pre><code>{text}</code></pre>", block=True)
    state.pos = found.end()
    return True


def _picture_elsewhere(address: str, about: str) -> str:
    host = urlsplit(address).hostname or "another site"
    return f"{about}: a picture on {host}" if about else f"A picture on {host}"


def _address_at(state: StateInline) -> tuple[re.Match[str], str, str] | None:
    """A tag whose content is an address, with where it leads and what it should say."""
    here = (state.src, state.pos, state.posMax)
    if image := IMAGE.match(*here):
        address = web_address(image[2])
        return image, address, _picture_elsewhere(address, image[1].strip())
    if not (found := ADDRESS.match(*here)):
        return None
    name, argument, typed = found[1].lower(), (found[2] or "").lower(), found[3]
    if name in ("url", "iurl", "email") and argument.startswith("="):
        return None
    address = web_address(f"mailto:{typed}" if name == "email" else typed)
    if not address and "youtube" in name + argument:
        typed = address = web_address(YOUTUBE + typed)
    if name != "img":
        return found, address, typed
    about = re.search(r'alt="([^"]*)"', found[2] or "")
    return found, address, _picture_elsewhere(address, about[1] if about else "")


def _address(state: StateInline, silent: bool) -> bool:
    found, address, words = _address_at(state) or (None, "", "")
    if not (found and address):
        return False
    if not silent:
        state.push("link_open", "a", 1).attrs = {"href": address}
        state.push("text", "", 0).content = words
        state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _push_tag(state: StateInline, typed: str, name: str, element: Element | None) -> None:
    """`element` is None for a closing tag."""
    token = state.push("bbcode", "", 0)
    token.content, token.meta = typed, {"name": name, "element": element}
    state.env["has_tags"] = True


def _tag(state: StateInline, silent: bool) -> bool:
    found = TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    closes, name, argument = bool(found[1]), found[2].lower(), found[3] or ""
    element = None if closes else element_for(name, argument)
    # So that [b](address) is still a Markdown link
    paired = name in MEANINGS and name in state.env["closed"]
    single = name in SINGLES and not state.src.startswith("(http", found.end())
    if not ((paired or single) and (element or (closes and not argument))):
        return False
    if not silent:
        _push_tag(state, found[0], name, element)
    state.pos = found.end()
    return True


def _bars(state: StateInline, silent: bool) -> bool:
    """||A spoiler||, as in Discord."""
    if silent or not state.src.startswith("||", state.pos):
        return False
    if getattr(state, "bars_close_at", None) == state.pos:
        _push_tag(state, "||", "||", None)
    elif found := BARS.match(state.src, state.pos, state.posMax):
        vars(state)["bars_close_at"] = found.end() - 2
        _push_tag(state, "||", "||", SPOILER)
    else:
        return False
    state.pos += 2
    return True


def _note_closers(state: StateCore) -> None:
    state.env["closed"] = {name.lower() for name in re.findall(r"\[/(\w{1,10})[]:]", state.src)}


def _tags(state: StateCore) -> Iterator[Token]:
    children = (child for block in state.tokens for child in block.children or [])
    return (child for child in children if child.type == "bbcode")


def _pair(state: StateCore) -> None:
    """Match opening tags with closing ones, even across paragraphs."""
    opened: dict[str, list[Token]] = {}
    for token in _tags(state):
        name = token.meta["name"]
        waiting = opened.setdefault(name, [])
        if name in SINGLES:
            token.meta["meant"] = token.meta["element"] or Element(
                block=True, within=SINGLES[name].within
            )
        elif token.meta["element"]:
            waiting.append(token)
        elif waiting:
            opener = waiting.pop()
            if len(waiting) < DEEPEST:
                opener.meta["meant"] = token.meta["meant"] = opener.meta["element"]
                opener.nesting, token.nesting = 1, -1
    inside = Counter[str]()
    for token in list(_tags(state)):
        element: Element | None = token.meta.get("meant")
        if element is None or (element.within and not inside[element.within]):
            token.type, token.nesting, token.meta = "text", 0, {}
        else:
            inside[element.family] += token.nesting
            token.type, token.meta["element"] = "html_inline", element
            token.content = element.closing if token.nesting < 0 else element.opening


def understand_bbcode(parser: MarkdownIt) -> None:
    parser.core.ruler.before("inline", "bbcode_closers", _note_closers)
    for name, rule in [("verbatim", _verbatim), ("address", _address), ("tag", _tag)]:
        parser.inline.ruler.before("link", f"bbcode_{name}", rule)
    parser.inline.add_terminator_char("|")
    parser.inline.ruler.before("link", "spoiler_bars", _bars)
    parser.core.ruler.after("inline", "bbcode_pairs", _pair)
    parser.core.ruler.push("bbcode_layout", lay_out)
