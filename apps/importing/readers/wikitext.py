"""MediaWiki's markup as plain HTML. Templates cannot be run, so their values are kept."""

import re
from html import escape

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from apps.importing.readers.inert import FOR_GMS

MARK = "\x0e"  # before a list's bullet
LISTS = {"*": "ul", "#": "ol"}
PICTURE_OPTIONS = re.compile(
    r"thumb\w*|frame\w*|border|left|right|center|none|upright.*|\w*\d ?px|\w+=.*"
)
TAGS = {"b", "i", "u", "s", "strike", "del", "ins", "em", "strong", "sub", "sup", "span", "font"}
TAGS |= {"code", "tt", "br", "small", "big"}
BLOCKS = {"table", "div", "blockquote", "center", "hr", "p", "ul", "ol", "poem"}
CELLS = {"tr", "td", "th", "caption", "li"}
SIGNS = {"!": "|", "=": "="}  # templates that stand for what a template cannot hold
FOLDED = "spoiler|collapse"
VERBATIM = {"pre", "source", "syntaxhighlight"}


class Wikitext:
    def __init__(self, file_names: set[str], category_names: set[str]) -> None:
        """Each is what the wiki calls that namespace, in lower case."""
        self.files, self.categories = {*file_names, "file"}, category_names

    def html(self, source: str) -> str:
        source = re.sub(r"__[A-Z]+__", "", source)
        # The parser would take a table's caption for its first cell.
        source = re.sub(r"^(\{\|.*)\n\|\+ *(.*)", r"'''\2'''\n\1", source, flags=re.M)
        return _paragraphs(self._all(mwparserfromhell.parse(source)))

    def _all(self, code: Wikicode | None) -> str:
        return "".join(map(self._one, code.nodes)) if code else ""

    def _one(self, node: nodes.Node) -> str:
        match node:
            case nodes.Heading():
                return f"<h{node.level}>{self._all(node.title)}</h{node.level}>"
            case nodes.Wikilink():
                return self._link(node)
            case nodes.ExternalLink():
                address = escape(str(node.url))
                return f'<a href="{address}">{self._all(node.title) or address}</a>'
            case nodes.Template():
                return self._template(node)
            case nodes.Tag():
                return self._tag(node)
            case nodes.HTMLEntity():
                return escape(node.normalize())
            case nodes.Comment():
                return ""
        return escape(str(node))

    def _link(self, link: nodes.Wikilink) -> str:
        title = str(link.title).replace("_", " ").strip()
        space, _, name = title.partition(":")
        if name and space.lower() in self.files:
            options = link.text.strip_code().split("|") if link.text else []
            caption = next(
                (e for e in options[::-1] if not PICTURE_OPTIONS.fullmatch(e.strip())), ""
            )
            picture = f'<img src="{escape(name.strip().replace(" ", "_"))}" alt="{escape(name)}">'
            return f"{picture}<br><i>{escape(caption)}</i>" if caption else picture
        if name and space.lower() in self.categories:
            return f"({escape(title)})"
        return f'<a data-wiki="{escape(title.lstrip(":"))}">{self._all(link.text)}</a>'

    def _template(self, template: nodes.Template) -> str:
        name = escape(str(template.name).strip())
        values = [(each, self._all(each.value).strip()) for each in template.params]
        if name in SIGNS and not values:
            return SIGNS[name]
        words = " ".join(_paragraphs(value) for _, value in values)
        if re.fullmatch(FOR_GMS, name, re.I) and words:
            return f'<div class="private">{words}</div>'
        if re.match(FOLDED, name, re.I) and words:
            return f"<details>{words}</details>"
        if not any(each.showkey for each, _ in values):
            return f"({name}{': ' * bool(values)}{', '.join(value for _, value in values)})"
        rows = "".join(
            f"<tr><th>{escape(str(each.name).strip())}</th><td>{_paragraphs(value)}</td></tr>"
            for each, value in values
            if value
        )
        return f'<table><tr><th colspan="2">{name}</th></tr>{rows}</table>'

    def _tag(self, tag: nodes.Tag) -> str:
        name = str(tag.tag).lower()
        if name in ("li", "dt", "dd") and tag.wiki_markup:
            return MARK + str(tag.wiki_markup)
        if name in VERBATIM:
            return f"<pre>{escape(str(tag.contents)).replace(chr(10), '<br>')}</pre>"
        if name == "gallery":
            lines = filter(None, map(str.strip, str(tag.contents).splitlines()))
            pictures = (re.sub(r"^[^|:]*:", "", line) for line in lines)
            return "<br>".join(self._all(mwparserfromhell.parse(f"[[file:{e}]]")) for e in pictures)
        inside = "" if name == "includeonly" else self._all(tag.contents)
        if tag.has("class") and "mw-collapsed" in str(tag.get("class")) and name != "table":
            name = "spoiler"
        if name == "spoiler":
            return f"<details>{_paragraphs(inside)}</details>"
        if name == "ref":
            return f" ({inside})" if inside else ""
        wanted = ("style", "class", "color", "size", "align", "colspan", "rowspan")
        marks = "".join(
            f' {each.name}="{escape(str(each.value))}"'
            for each in tag.attributes
            if str(each.name) in wanted
        )
        if name in ("td", "th", "div", "blockquote", "center", "poem"):
            inside = _paragraphs(inside.replace("\n", "<br>") if name == "poem" else inside)
        if name not in TAGS | BLOCKS | CELLS:
            return inside
        html = f"<{name}{marks}>" + ("" if name in ("br", "hr") else f"{inside}</{name}>")
        return html if name in TAGS else html.replace("\n", " ").replace(MARK, "")


def _relisted(lists: str, marks: str) -> str:
    """The markup that leads from one line's nest of lists to the next's."""
    same = 0
    while same < min(len(lists), len(marks)) and lists[same] == marks[same]:
        same += 1
    html = "".join(f"</{LISTS.get(mark, 'div')}>" for mark in reversed(lists[same:]))
    for depth, mark in enumerate(marks):
        if depth >= same:
            html += f"<{LISTS[mark]}><li>" if mark in LISTS else "<div>"
        elif depth == len(marks) - 1:
            html += "<li>" if mark in LISTS else "<br>"
    return html


def _paragraphs(html: str) -> str:
    """Wikitext's lines: a blank one ends a paragraph, and bullets nest."""
    lists, drawn = "", ""
    for line in html.strip().split("\n"):
        bullets = re.match(f"(?:{MARK}.)*", line)
        marks = bullets[0].replace(MARK, "") if bullets else ""
        words = re.sub(f"{MARK}.", ": ", line[2 * len(marks) :])
        drawn += _relisted(lists, marks) + (f"{words} " if words.strip() else "<p></p>")
        lists = marks
    return drawn + _relisted(lists, "")
