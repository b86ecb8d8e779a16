"""MediaWiki's XML export, with every revision and redirect."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import DefusedXMLParser, iterparse

from apps.importing.readers.files import File, Files
from apps.importing.readers.inert import Album, as_a_title
from apps.importing.readers.old_html import OldHtml
from apps.importing.readers.records import OldPage
from apps.importing.readers.wikitext import Wikitext

FILES, CATEGORIES = "6", "14"
MACHINERY = {FILES, "8", "10", "828"}  # the namespaces of files, messages, templates and modules
REDIRECT = re.compile(r"\s*#\w+:? ?\[\[([^\[\]|#]+)[^\[\]]*\]\]")


def _revision(revision: Element, title: str, wikitext: Wikitext, album: Album) -> OldPage:
    def part(path: str) -> str:
        return revision.findtext("/".join(f"{{*}}{name}" for name in path.split("/"))) or ""

    redirect = REDIRECT.match(part("text"))
    return OldPage(
        origin=f"MediaWiki/{title}/{part('id')}/{part('timestamp')}",
        title=as_a_title(title),
        author=part("contributor/username") or "A visitor",  # and not their network address
        when=part("timestamp"),
        summary=part("comment"),
        redirect=as_a_title(redirect[1].replace("_", " ")) if redirect else "",
        text=OldHtml(album).convert(wikitext.html(part("text"))),
        pictures=album.pictures,
    )


def _has_text(revision: Element) -> bool:
    return revision.find("{*}text[@deleted]") is None


def read(file: File, files: Files) -> Iterator[OldPage]:
    names = {FILES: {"file", "image"}, CATEGORIES: {"category"}}
    wikitext, page = Wikitext(names[FILES], names[CATEGORIES]), {}
    with file.stream() as stream:
        for _, element in iterparse(stream, parser=DefusedXMLParser(encoding="utf-8")):
            tag = element.tag.rpartition("}")[2]
            if tag == "namespace":
                names.get(element.get("key", ""), set()).add((element.text or "").lower())
            elif tag in ("title", "ns"):
                page[tag] = element.text or ""
            elif tag == "revision" and page.get("ns") not in MACHINERY and _has_text(element):
                yield _revision(element, page["title"], wikitext, Album(files, file))
            if tag in ("revision", "page"):
                element.clear()
