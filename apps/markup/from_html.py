"""HTML from a word processor or another site, as our markup. Nothing in it is fetched or run."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from apps.markup.colours import ink_for
from apps.markup.tags import size_for, web_address

DEEPEST = 100  # elements, past which only the text is kept
# While it is put together: the end of a line, of a paragraph, and white space that has to stay
LINE, PARAGRAPH, SPACE, BREAK = "\x01", "\x02", "\x05", "\x06"
BLANK = f" \n{LINE}{PARAGRAPH}"
GAPS = re.compile(f"[{BLANK}]+")

UNSEEN = {"script", "style", "head", "title", "template", "noscript", "svg", "-comment"}
UNSEEN |= {"button", "select", "input", "textarea", "object", "xml"}
STYLES = {"b": "b", "strong": "b", "i": "i", "em": "i", "u": "u", "ins": "u", "s": "s"}
STYLES |= {"strike": "s", "del": "s", "sub": "sub", "sup": "sup", "mark": "highlight"}
STYLES |= {"code": "tt", "tt": "tt", "kbd": "tt"}
LINES = {"div", "dt", "dd", "section", "article", "aside", "header", "footer", "figcaption"}
LINES |= {"figure", "caption", "summary", "fieldset", "legend", "center", "address", "li", "tr"}
IN_CSS = {
    "b": ("font-weight", "bold|[6-9]00"),
    "i": ("font-style", "italic"),
    "u": ("text-decoration", ".*underline"),
    "s": ("text-decoration", ".*line-through"),
}


def tagged(name: str, text: str, value: str = "") -> str:
    """`text` in a tag. The space around it stays outside, and an empty one is left out."""
    inside = text.strip(BLANK)
    if not inside:
        return text
    before, _, after = text.partition(inside)
    return f"{before}[{name}{'=' * bool(value)}{value}]{inside}[/{name}]{after}"


def block(name: str, text: str, value: str = "") -> str:
    value = " ".join(value.translate({91: "(", 93: ")"}).split())[:100]
    text = text.strip(BLANK)
    return f"{LINE}[{name}{'=' * bool(value)}{value}]{LINE}{text}{LINE}[/{name}]{LINE}"


def code(text: str) -> str:
    # A joiner that nobody sees keeps the tags that work even in code from working.
    inert = re.sub(
        r"\[(?=[\s/\\]*(?:code|pr|wh|note|pm|sec|hid|gm|dm))", "[\u2060", text, flags=re.I
    )
    kept = inert.strip("\n").replace(" ", SPACE).replace("\n", BREAK)
    return f"{LINE}[code]{kept}[/code]{LINE}"


def finished(text: str) -> str:
    def gap(found: re.Match[str]) -> str:
        breaks = max(found[0].count("\n"), LINE in found[0], 2 * (PARAGRAPH in found[0]))
        return "\n" * min(breaks, 2) or " "

    return GAPS.sub(gap, text).strip().replace(SPACE, " ").replace(BREAK, "\n")


def css_of(node: LexborNode) -> dict[str, str]:
    rules = (rule.partition(":") for rule in (node.attrs.get("style") or "").lower().split(";"))
    return {name.strip(): value.replace("!important", "").strip() for name, _, value in rules}


class Converter:
    """Words are left as they are, so that tags typed in a word processor still work."""

    keeps_sizes = False  # a word processor gives one to every word

    def __init__(self) -> None:
        self._depth = 0

    def convert(self, html: str) -> str:
        body = LexborHTMLParser(html).body
        return finished(self.inside(body)) if body else ""

    def words(self, text: str) -> str:
        return text

    def picture(self, node: LexborNode) -> str:
        address = web_address(node.attrs.get("src") or "")
        return f"[img]{address}[/img]" if address else self.words(node.attrs.get("alt") or "")

    def link(self, address: str, text: str) -> str:
        address = web_address(address)
        if address and text.strip().replace("\\", "") == address:
            return f"[url]{address}[/url]"
        return tagged("url", text, address) if address else text

    def inside(self, node: LexborNode) -> str:
        if self._depth == DEEPEST:
            return self._text(node.text(separator=" "))
        self._depth += 1
        text = "".join(map(self.node, node.iter(include_text=True)))
        self._depth -= 1
        return text

    def _text(self, text: str) -> str:
        return self.words(re.sub(r"[\s\x00-\x1f]+", " ", text))

    def node(self, node: LexborNode) -> str:
        if node.is_text_node:
            return self._text(node.text_content or "")
        if node.tag in UNSEEN or not node.is_element_node:
            return ""
        css = css_of(node)
        if css.get("mso-list") == "ignore":  # Word's own bullet or number
            return f"{found[1]}. " if (found := re.match(r"\s*(\d+)", node.text())) else "- "
        return self._aligned(node, css, self._styled(node, css, self._element(node, css)))

    def _element(self, node: LexborNode, css: dict[str, str]) -> str:
        match node.tag:
            case "br":
                return "\n"
            case "hr":
                return f"{LINE}[hr]{LINE}"
            case "img":
                return self.picture(node)
            case "iframe" | "video" | "audio":
                address = web_address(re.sub("^//", "https://", node.attrs.get("src") or ""))
                return f"{LINE}[url]{address}[/url]{LINE}" if address else ""
            case "pre":
                for each in node.css("br"):
                    each.replace_with("\n")
                return code(node.text())
            case "ul" | "ol":
                return block("list", "".join(self._items(node)), _numbering(node, css))
            case "table":
                return block("table", "".join(self._rows(node)))
            case "details":
                return self.spoiler(node, node.css_first("summary"))
        return self._around(node, css, self.inside(node))

    def _around(self, node: LexborNode, css: dict[str, str], text: str) -> str:
        match node.tag:
            case "a":
                return self.link(node.attrs.get("href") or "", text)
            case "blockquote":
                return block("quote", text)
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6" if text.strip():
                title = GAPS.sub(" ", text).strip()
                return f"{PARAGRAPH}{'#' * max(int(node.tag[1]), 2)} {title}{PARAGRAPH}"
            case "p" if "mso-list" not in css:
                return f"{PARAGRAPH}{text}{PARAGRAPH}"
        return f"{LINE}{text}{LINE}" if node.tag in LINES or node.tag == "p" else text

    def spoiler(self, node: LexborNode, title: LexborNode | None) -> str:
        name = title.text() if title else ""
        if title:
            title.decompose()
        return block("spoiler", self.inside(node), name)

    def _items(self, node: LexborNode) -> Iterator[str]:
        for child in node.iter(include_text=True):
            text = self.node(child).strip(BLANK)
            yield f"{LINE}[*]{text}" if child.tag == "li" else f"{LINE}{text}"

    def _rows(self, node: LexborNode) -> Iterator[str]:
        for part in node.iter():
            if part.tag == "tr":
                yield f"{LINE}[tr]{''.join(map(self._cell, part.iter()))}[/tr]"
            elif part.tag in ("thead", "tbody", "tfoot"):
                yield from self._rows(part)
            else:
                yield self.node(part)

    def _cell(self, node: LexborNode) -> str:
        name = "th" if node.tag == "th" else "td"
        spans = {span: node.attrs.get(span) or "1" for span in ("colspan", "rowspan")}
        wide = "".join(f" {span}={n}" for span, n in spans.items() if n.isdecimal() and n != "1")
        text = self.node(node).strip(BLANK)
        return f"[{name}{wide}]{text}[/{name}]"

    def _styled(self, node: LexborNode, css: dict[str, str], text: str) -> str:
        if node.tag and re.fullmatch(r"h\d", node.tag):
            return text
        styles = {name: re.match(so, css[key]) for name, (key, so) in IN_CSS.items() if key in css}
        # Google Docs wraps all that is copied in a <b> whose weight is normal.
        wanted: dict[str, object] = {STYLES.get(node.tag or "", ""): True, **styles}
        for name in (name for name, so in wanted.items() if name and so):
            text = tagged(name, text)
        colour = css.get("color") or node.attrs.get("color") or ""
        if colour == "transparent":
            return tagged("ispoiler", text)
        size = css.get("font-size") or (node.tag == "font" and node.attrs.get("size")) or ""
        if self.keeps_sizes and (size := size_for(size)):
            text = tagged("size", text, {"huge": "x-large"}.get(size, size))
        return tagged("color", text, ink) if colour and (ink := ink_for(colour)) else text

    def _aligned(self, node: LexborNode, css: dict[str, str], text: str) -> str:
        side = (
            "center" if node.tag == "center" else css.get("text-align") or node.attrs.get("align")
        )
        moved = side in ("center", "right") and node.tag not in ("img", "td", "th", "table")
        return block(str(side), text) if moved and GAPS.sub("", text) else text


def _numbering(node: LexborNode, css: dict[str, str]) -> str:
    named = css.get("list-style-type", "")
    if named.startswith(("decimal", "lower-", "upper-")):
        return named
    return node.attrs.get("type") or node.attrs.get("start") or "1" if node.tag == "ol" else ""
