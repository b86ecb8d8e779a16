"""A post's HTML from another site as our markup, with its quotations, spoilers and hidden parts."""

import re
from collections.abc import Callable
from urllib.parse import parse_qs, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from apps.importing.readers.inert import Album, as_a_title, closed, literally
from apps.markup.colours import is_invisible
from apps.markup.from_html import LINE, Converter, block, code, css_of, finished, tagged
from apps.markup.tags import web_address

LITTER = """
    .signature, .message-signature, .signaturecontainer, .quoteExpand, .bbCodeBlock-expandLink,
    .messageTextEndMarker, .js-selectToQuoteEnd, .quotefooter, .codeheader, .codebox > p,
    .codebox > dt, .codetitle, .bbcode_description, .bbCodeCode > .type,
    .bbCodeBlock--code > .bbCodeBlock-title, .bbCodeBlock--hidden > .bbCodeBlock-title,
    .lastedited, .modified, .ipsQuote_citation > a[data-action], .ipsSpoiler_header,
    .bbCodeBlock--unfurl .contentRow-figure, .bbCodeBlock--unfurl .contentRow-snippet,
    .bbCodeBlock--unfurl .contentRow-minor, .u-srOnly, .sr-only, .unseen, .passage > .readers
"""
# Each kind of quotation, and where its heading is: inside it, or else just before it
QUOTES = {
    ".bbCodeQuote, .bbCodeBlock--quote": ".attribution, .bbCodeBlock-title",
    ".bbcode_quote": ".bbcode_postedby",
    ".ipsQuote": ".ipsQuote_citation",
    ".quotecontent": ".quotetitle",
    "blockquote": "cite, .quoteheader, .citation",
}
WRAPPERS = re.compile("quoteContainer|postcontent")  # blockquotes that quote nobody
SPOILERS = {
    ".bbCodeSpoiler, .bbCodeSpoilerContainer": ".SpoilerTitle, .bbCodeSpoiler-button-title",
    ".ipsSpoiler": ".ipsSpoiler_title",
    "div.spoiler, div.spoil, .spoilwrapper, .sp-wrap": ".spoilertitle, .spoiler-header, .sp-head",
}
COVERED = ".bbCodeInlineSpoiler, span.spoiler"
HIDDEN = """
    .bbCodeBlock--hidden, .bbCodeBlock--hide, .bbCodeHide, .hidebox, .hidecontent, .hideBlock,
    .bbcode_hide, .bbcode_private, .bbCodeBlock--private, .private, .whisper, .passage
"""
CODE = ".codebox code, .codecontent, code.bbc_code, .bbcode_code"
SMILEYS = """img.smilies, img.smilie, img.smiley, img.mceSmilie, img.mceSmilieSprite, img.inlineimg,
    img[data-emoticon], img.emoji, img.ipsEmoji"""
ALIGNED = {"centertext": "center", "to-centre": "center", "to-right": "right"}
BEFORE_A_NAME = r"(?:quote from|originally posted by|zitat von|citation de|cita de|цитата):? *"
SAID = (
    r"wrote|said|schrieb|hat geschrieben|a écrit|a dit|escribió|dijo|ha scritto|escreveu|schreef"
    r"|napisał\S*|писал\S*|сказал\S*"
)
AROUND_A_NAME = re.compile(
    rf"^{BEFORE_A_NAME}|^(?:quote|zitat|citation|cita):?$|^(?:on|\d+ \w+ ago).*, (?=[^,]* said)"
    rf"| (?:on|am|le|en|от) (?=.*\d:\d\d).*|[ ↑]*(?: (?:{SAID}))? ?:.{{0,40}}$",
    re.I,
)


def _heading(node: LexborNode, selector: str, *, of: str) -> LexborNode | None:
    """The heading of a quotation or a spoiler, and not that of one `of` the same kind inside it."""
    for found in node.css(selector):
        owner = found.parent
        while owner and owner.mem_id != node.mem_id and of not in owner.attrs:
            owner = owner.parent
        if owner and owner.mem_id == node.mem_id:
            return found
    before = node.prev
    while before and not before.is_element_node and not before.text().strip():
        before = before.prev
    classes = f".{before.attrs.get('class')}" if before and before.is_element_node else "-"
    return before if classes in selector.split(", ") else None


def _vbulletin_3_quotes(body: LexborNode) -> None:
    """Its quotations are only a one-cell table under the word "Quote:"."""
    for cell in body.css("div > div.smallfont + table td.alt2"):
        frame = cell
        while frame.parent and frame.tag != "div":
            frame = frame.parent
        credit = cell.css_first("td.alt2 > div:first-child > strong")
        names = (
            credit
            and credit.parent
            and credit.parent.parent
            and credit.parent.parent.mem_id == cell.mem_id
        )
        frame.attrs["data-quoting"] = credit.text() if credit and names else ""
        for part in (credit.parent if credit and names else None, frame.css_first("div.smallfont")):
            if part:
                part.decompose()
        table = frame.css_first("table")
        for wrapper in (table, *table.css("table > tbody, tbody > tr")[:2], cell) if table else ():
            wrapper.attrs["data-bare"] = ""


def _mark(body: LexborNode, kinds: dict[str, str], mark: str) -> None:
    found = {}
    for selector, heading in kinds.items():
        for node in body.css(selector):
            wrapper = node.mem_id == body.mem_id or WRAPPERS.search(node.attrs.get("class") or "")
            if not wrapper and node.mem_id not in found:
                node.attrs[mark], found[node.mem_id] = "", (node, heading)
    for node, heading in found.values():
        names = (node.attrs.get(n) for n in ("data-quote", "data-author", "data-ipsquote-username"))
        name = next(filter(None, names), "")
        if title := _heading(node, heading, of=mark):
            bold = title.css_first("strong")
            words = " ".join((bold or title).text().split())
            name = name or (AROUND_A_NAME.sub("", words) if mark == "data-quoting" else words)
            title.decompose()
        node.attrs[mark] = name


class OldHtml(Converter):
    """For one text. `alias_of` tells which addresses lead to things that may be imported too."""

    keeps_sizes = True

    def __init__(
        self, album: Album, base: str = "", alias_of: Callable[[str], str] = lambda _: ""
    ) -> None:
        super().__init__()
        self.album, self.base, self.alias_of = album, base, alias_of
        self.links: dict[str, str] = {}

    def convert(self, html: str) -> str:
        body = LexborHTMLParser(f"<body>{html}").body
        return self.text_of(body) if body else ""

    def text_of(self, body: LexborNode) -> str:
        if body.css_first("* [class], blockquote, table"):
            self._mark_up(body)
        return finished(self.inside(body))

    def _mark_up(self, body: LexborNode) -> None:
        for each in reversed(body.css(LITTER)):
            each.decompose()
        _vbulletin_3_quotes(body)
        _mark(body, QUOTES, "data-quoting")
        _mark(body, SPOILERS, "data-spoiling")
        for kind, selector in {
            "covered": COVERED,
            "hidden": HIDDEN,
            "code": CODE,
            "smiley": SMILEYS,
        }.items():
            for each in body.css(selector):
                each.attrs["data-is"] = kind

    def attachment(self, box: LexborNode) -> str:
        """The pictures and files under a post, without their sizes and counts of views."""
        icons = {each.mem_id for each in box.css(SMILEYS)}
        pictures = (self.picture(each) for each in box.css("img") if each.mem_id not in icons)
        files = (self.node(link) for link in box.css("a[href]:not(:has(img))"))
        return finished(LINE.join([*pictures, *files]))

    def words(self, text: str) -> str:
        return literally(text)

    def _address(self, address: str) -> str:
        try:
            return web_address(urljoin(self.base, address.strip()))
        except ValueError:
            return ""

    def picture(self, node: LexborNode) -> str:
        about = node.attrs.get("alt") or ""
        if node.attrs.get("data-is") == "smiley":
            return literally(about or node.attrs.get("title") or "")
        shown = node.attrs.get("src") or ""
        original = node.attrs.get("data-url") or node.attrs.get("data-src") or shown
        return self.album.show(shown, about, elsewhere=self._address(original))

    def link(self, address: str, text: str) -> str:
        if re.match(r"/games/\d+/wiki/\?title=", address):
            title = parse_qs(urlsplit(address).query).get("title", [""])[0]
            return self.wiki_link(title, text)
        address = self._address(address)
        if alias := address and self.alias_of(address):
            self.links[address] = alias
            return tagged("url", text, address)
        return text if "(picture:" in text else super().link(address, text)

    def wiki_link(self, title: str, text: str) -> str:
        page, mark, section = title.partition("#")
        target = (page and as_a_title(page)) + mark + re.sub(r"[\[\]|]", "", section)
        words = re.sub(r"(?<!\\)\[/?\w+(?:=\w+)?\]|[\\\[\]\x01\x02\n]", "", text).strip()
        return f"[[{target}]]" if words in ("", target) else f"[[{target}|{words[:200]}]]"

    def node(self, node: LexborNode) -> str:
        if not node.is_element_node:
            return super().node(node)
        marks = node.attributes
        classes = marks.get("class") or ""
        if "data-bare" in marks:
            return self.inside(node)
        if marks.get("data-is") == "hidden":
            return f"{LINE}{closed(finished(self.inside(node)))}{LINE}"
        if "data-quoting" in marks:
            return block("quote", self.inside(node), marks["data-quoting"] or "")
        if "data-spoiling" in marks:
            return block("spoiler", self.inside(node), marks["data-spoiling"] or "")
        if node.tag == "blockquote":  # only a wrapper, or it would have been marked
            return f"{LINE}{self.inside(node)}{LINE}"
        if marks.get("data-is") == "code":
            for each in node.css("br"):
                each.replace_with("\n")
            return code(node.text())
        if "data-wiki" in marks:
            return self.wiki_link(marks["data-wiki"] or "", self.inside(node))
        return self._by_class(node, classes, super().node(node))

    def _by_class(self, node: LexborNode, classes: str, text: str) -> str:
        colour = css_of(node).get("color") or node.attrs.get("color") or ""
        whited_out = (
            node.tag in ("span", "font") and is_invisible(colour) and "[ispoiler]" not in text
        )
        if whited_out or node.attrs.get("data-is") == "covered":
            return tagged("ispoiler", text)
        if "display" in (node.attrs.get("style") or "") and css_of(node).get("display") == "none":
            return self._folded(node, text)
        if style := re.search(r"\b(ink|size)-(\w+)", classes):
            value = {"huge": "x-large"}.get(style[2], style[2])
            return tagged("color" if style[1] == "ink" else "size", text, value)
        if "bbc_u" in classes.split():
            return tagged("u", text)
        return block(ALIGNED[classes], text) if classes in ALIGNED else text

    def _folded(self, node: LexborNode, text: str) -> str:
        """Most forums' spoilers are add-ons, which share nothing but that they begin unseen."""
        above = node.parent
        while above and above.is_element_node and "data-spoiling" not in above.attrs:
            above = above.parent
        return (
            text
            if (above and above.is_element_node) or not finished(text)
            else block("spoiler", text)
        )
