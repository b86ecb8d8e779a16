"""What each BBCode tag means, in the spellings of phpBB, XenForo, SMF, vBulletin and Invision."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from apps.markup.colours import INKS, ink_for


class Element(NamedTuple):
    opening: str = ""
    closing: str = ""
    block: bool = False
    bare: bool = False  # the text that follows its opening is no paragraph
    within: str = ""  # the `family` that it means nothing outside
    family: str = ""


DROPPED = Element()
SIZES = {"x-small": "small", "xx-small": "small", "smaller": "small", "larger": "large"}
SIZES |= {"small": "small", "large": "large", "x-large": "huge", "xx-large": "huge"}
NUMBERINGS = {"1": "1", "decimal": "1", "a": "a", "lower-alpha": "a", "A": "A"}
NUMBERINGS |= {"upper-alpha": "A", "i": "i", "lower-roman": "i", "I": "I", "upper-roman": "I"}
# What forums put after the name in a quotation's tag, to link to the post
AFTER_A_NAME = re.compile(
    r"""["']?(?:,\s*(?:post|member|convMessage):|;n?\d+["']?$|\s+(?:post(?:_id)?|msg_id|user_id|time
    |timestamp|link|date|url|cid|gid)=).*""",
    re.X,
)


def value_of(argument: str) -> str:
    """What follows a tag's name, without its equals sign, its key or its quotation marks."""
    return re.sub(r"^(?:\s*=|\s+(?:author|name|type|title)=)", "", argument).strip("\"'“” ")


def web_address(typed: str) -> str:
    address = typed.strip("\"' ")
    address = f"https://{address}" if address.lower().startswith("www.") else address
    safe = re.match(r"(?:https?://|mailto:)\S+$", address, re.I)
    return quote(address, safe="%/:=&?~#+!$,;'@()*") if safe else ""


def _wrap(tag: str, attributes: str = "", *, block: bool = False, bare: bool = False) -> Element:
    return Element(f"<{tag}{attributes}>", f"</{tag}>", block, bare)


def _styled(tag: str, style: str) -> Element:
    return _wrap(tag, f' class="{style}"', block=tag == "div")


SPOILER = _wrap("span", ' class="spoiler" tabindex="0"')


def _colour(value: str) -> Element:
    if value.lower() == "transparent":  # a forum's way to hide text until it is selected
        return SPOILER
    return _styled("span", f"ink-{ink}") if (ink := ink_for(value)) else DROPPED


def size_for(value: str) -> str:
    """Forums count from 1 to 7, phpBB in percent, and SMF in points or pixels."""
    found = re.fullmatch(r"([+-]?)(\d{1,4}(?:\.\d+)?) ?(px|pt|r?em|%)?", value.lower())
    if not found:
        return SIZES.get(value.lower(), "")
    number = float(found[2])
    if found[1]:
        percent = 100 + 20 * number * (-1 if found[1] == "-" else 1)
    elif not found[3] and number <= 7:
        percent = (100, 75, 100, 100, 100, 135, 170, 200)[int(number)]
    else:
        unit = found[3] or ("%" if number >= 30 else "px")
        percent = number * {"%": 1, "px": 100 / 14, "pt": 100 / 11}.get(unit, 100)
    return "small" if percent <= 85 else "huge" if percent >= 165 else "large" * (percent >= 120)


def _size(value: str) -> Element:
    return _styled("span", f"size-{size}") if (size := size_for(value)) else DROPPED


def _aligned(value: str) -> Element:
    side = {"center": "centre", "centre": "centre", "right": "right"}.get(value.lower(), "start")
    return _styled("div", f"to-{side}")


def _quote(value: str) -> Element:
    name = escape(AFTER_A_NAME.sub("", value).strip("\"' "))
    credit = f"<p><cite>{name}</cite></p>" if name else ""
    return Element(f"<blockquote>{credit}", "</blockquote>", block=True)


def _spoiler(value: str) -> Element:
    return Element(f"<details><summary>{escape(value) or 'Spoiler'}</summary>", "</details>", True)


def _aside(value: str) -> Element:
    if not value:
        return _wrap("small")
    return Element(f'<div class="ooc"><p><cite>OOC: {escape(value)}</cite></p>', "</div>", True)


def _list(value: str) -> Element:
    kind = NUMBERINGS.get(value)
    tag, attributes = ("ol", f' type="{kind}"' * (kind != "1")) if kind else ("ul", "")
    if not kind and value.isdecimal():
        tag, attributes = "ol", f' start="{value[:9]}"'
    return _wrap(tag, attributes, block=True)._replace(family="list")


def _cell(tag: str) -> Callable[[str], Element]:
    def cell(value: str) -> Element:
        spans = re.findall(r"(colspan|rowspan)\W{1,3}(\d{1,2})", value.lower())
        attributes = "".join(f' {name}="{count}"' for name, count in spans)
        return _wrap(tag, attributes, block=True, bare=True)._replace(within="table")

    return cell


def _link(value: str) -> Element | None:
    on_this_site = re.fullmatch(r"/\w[\w/-]*", value)
    address = value if on_this_site else web_address(re.sub(r"""["']\s.*""", "", value))
    return _wrap("a", f' href="{escape(address)}"')._replace(family="link") if address else None


def _heading(value: str) -> Element:
    return _wrap({"2": "h4", "3": "h5"}.get(value, "h3"), block=True, bare=True)


ITEM = _wrap("li", block=True, bare=True)._replace(within="list")
# Each is a few names, and either an element or a function from the tag's value to one.
_MEANINGS: dict[str, Element | Callable[[str], Element | None]] = {
    "b": _wrap("strong"),
    "i": _wrap("em"),
    "u": _wrap("u"),
    "s strike del": _wrap("s"),
    "sub": _wrap("sub"),
    "sup": _wrap("sup"),
    "tt": _wrap("code"),
    "highlight": _styled("span", "highlight"),
    "color colour": _colour,
    **{ink: _colour(ink) for ink in INKS},
    "size": _size,
    "center centre": _aligned("center"),
    "right": _aligned("right"),
    "left justify ltr rtl float": _aligned(""),
    "align": _aligned,
    "indent": _styled("div", "indent"),
    "quote": _quote,
    "spoiler sblock": _spoiler,
    "ispoiler": SPOILER,
    "ooc": _aside,
    "list ul": _list,
    "ol olist": _list("1"),
    "li": ITEM,
    "table": _wrap("table", block=True)._replace(family="table"),
    "tr": _wrap("tr", block=True)._replace(within="table"),
    "td": _cell("td"),
    "th": _cell("th"),
    "thead tbody": Element(block=True, within="table"),
    "url iurl": _link,
    "email": lambda value: _link(f"mailto:{value}"),
    "heading h": _heading,
    **{f"h{level}": _heading(str(level)) for level in (1, 2, 3)},
    "font glow shadow move bgcolor background black white abbr acronym anchor user member "
    "mention thread post attach attachment": DROPPED,
}
MEANINGS = {name: meaning for names, meaning in _MEANINGS.items() for name in names.split()}
TAKE_NO_VALUE = {"b", "i", "u", "s"}
# These have no closing tag.
SINGLES = {"*": ITEM, "hr": Element("<hr>", block=True), "br": Element("<br>")}


def element_for(name: str, argument: str) -> Element | None:
    meaning = SINGLES.get(name) or MEANINGS.get(name)
    if argument and (name in TAKE_NO_VALUE or "=" not in argument):  # as in "[right now]"
        return None
    return meaning(value_of(argument)) if callable(meaning) else meaning
