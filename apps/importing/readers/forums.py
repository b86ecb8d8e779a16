"""A thread's page, as a browser saved it."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from selectolax.lexbor import LexborHTMLParser, LexborNode

from apps.importing.readers.engines import ENGINES, Engine
from apps.importing.readers.files import File, Files
from apps.importing.readers.inert import Album, closed
from apps.importing.readers.old_html import OldHtml
from apps.importing.readers.records import TIES, BadFile, OldPost, OldThread

HOST = re.compile(r"https?://([^/?#]+)")
NO_HOST = "https://forum.invalid/"
KNOWN = "phpBB 3, XenForo 1 and 2, SMF 2, vBulletin 3 and 4, or Invision"
NOT_A_TITLE = ".label, .prefix, .ipsBadge"


def _words(node: LexborNode | None) -> str:
    return " ".join(node.text().split()) if node else ""


def _first(node: LexborNode, selectors: tuple[str, ...]) -> LexborNode | None:
    return next(filter(None, map(node.css_first, selectors)), None)


def _date(node: LexborNode | None) -> str:
    """The most exact form that the page has."""
    if node is None:
        return ""
    marks = node.attributes
    if (seconds := marks.get("data-time") or "").isdecimal() and len(seconds) < 11:
        return datetime.fromtimestamp(int(seconds), UTC).isoformat()
    titled = node.tag in ("abbr", "span") and re.search(r"\d:\d\d", marks.get("title") or "")
    if exact := marks.get("datetime") or (titled and marks.get("title")):
        return exact
    if "author" in (marks.get("class") or ""):  # "by NAME » DATE"
        return " ".join((node.last_child.text() if node.last_child else "").split())
    for label in node.css("strong, b"):
        if label.text().strip().endswith(":"):  # "Reply #3 on:"
            label.decompose()
    return _words(node)


def _id(post: LexborNode, body: LexborNode) -> str:
    anchor = post.css_first("a[name^=p]")
    names = (post.id, body.id, body.parent and body.parent.id, anchor and anchor.attrs.get("name"))
    return next(
        (found[0] for name in names if name and (found := re.search(r"\d{1,18}", name))), ""
    )


def _address_of(root: LexborNode, html: str, engine: Engine) -> str:
    """The page's own address or, failing that, any of its forum's."""
    told = root.css("link[rel=canonical], meta[property='og:url']")
    addresses = [each.attrs.get("href") or each.attrs.get("content") or "" for each in told]
    addresses += re.findall(r"saved from url=\(\d+\)(\S+)", html[:2000])
    if own := next(filter(HOST.match, addresses), ""):
        return own
    links = (each.attrs.get("href") or "" for each in root.css("a[href^=http]"))
    forums = Counter(
        re.sub(r"[^/]*$", "", link.partition("?")[0])
        for link in links
        if re.search(engine.thread_link, link)
    )
    return forums.most_common(1)[0][0] if forums else NO_HOST


def _alias(engine: Engine, base: str, address: str) -> str:
    hosts = {(HOST.findall(each) or [""])[0].removeprefix("www.") for each in (base, address)}
    for kind, pattern in (("p", engine.post_link), ("t", engine.thread_link)):
        if len(hosts) == 1 and (found := re.search(pattern, address)):
            return f"{engine.name}/{kind}{found[1]}"
    return ""


def _page_numbers(root: LexborNode, engine: Engine) -> tuple[int, int]:
    listing = root.css_first(engine.pages)
    if listing is None:
        return 1, 1
    here = _words(_first(listing, tuple(engine.this_page.split(", "))))
    labels = [_words(each) for each in listing.css("a, strong")]
    labels += [listing.attrs.get(name) or "" for name in ("data-last", "data-pages")]
    labels += re.findall(r"\d+", _words(listing.css_first(".vbmenu_control, .popupctrl")))
    numbers = [int(each) for each in (here, *labels) if each.isdecimal() and len(each) < 6]
    return (numbers[0] if here.isdecimal() and numbers else 1), max(numbers, default=1)


def _thread(root: LexborNode, engine: Engine, base: str) -> OldThread:
    heading = _first(root, engine.title)
    for tag in heading.css(NOT_A_TITLE) if heading else ():
        tag.decompose()
    title = re.sub(r"^(?:Re|AW): | - \w+ \d+(?: - .*)?$", "", _words(heading)) or "A thread"
    link = heading and (
        heading.css_first("a[href]") or (heading.parent and heading.parent.css_first("a[href]"))
    )
    addresses = [base, (link and link.attrs.get("href")) or ""]
    number = next((m[1] for each in addresses if (m := re.search(engine.thread_link, each))), "")
    page, pages = _page_numbers(root, engine)
    return OldThread(
        key=f"{engine.name}/{number}/{'' if number else title}",
        title=title,
        source=engine.name,
        alias=number and f"{engine.name}/t{number}",
        closed=bool(root.css_first(engine.private)),
        page=page,
        pages=pages,
    )


def _engine(root: LexborNode, file: File) -> Engine:
    for engine in ENGINES:
        if any(post.css_first(engine.body) for post in root.css(engine.post)[:3]):
            return engine
    if root.css_first("input[type=password i]"):
        raise BadFile(
            file.name,
            "this is a sign-in page, with no posts. Sign in, and save the thread again.",
        )
    raise BadFile(file.name, f"no posts were found. It is not a thread's page from {KNOWN}.")


def read(file: File, files: Files) -> Iterator[OldPost]:
    html = file.text()
    if not re.search(r"</(?:body|html)\s*>", html, re.I):
        raise BadFile(file.name, "it is cut short. Let the page load, and save it again.")
    root = LexborHTMLParser(html).root
    assert root is not None
    engine = _engine(root, file)
    base = _address_of(root, html, engine)
    thread = _thread(root, engine, base)
    for place, post in enumerate(root.css(engine.post)):
        if not (body := post.css_first(engine.body)):
            continue
        by = _first(post, engine.author)
        author = (by and by.attrs.get("data-author")) or _words(by) or "Guest"
        number, when = _id(post, body), _date(_first(post, engine.date))
        if not (number or when):  # an advertisement, dressed as a post
            continue
        hidden = post.css_first(engine.hidden)
        convert = OldHtml(Album(files, file), base, partial(_alias, engine, base))
        parts = [convert.text_of(body), *map(convert.attachment, post.css(engine.attachments)[:1])]
        text = "\n\n".join(filter(None, parts))
        yield OldPost(
            origin=f"{engine.name}/{number or (thread.key, when, text)}/{author}",
            alias=number and f"{engine.name}/p{number}",
            tie=int(number or place) % TIES,
            thread=thread,
            author=author,
            when=when,
            language=(root.attrs.get("lang") or root.attrs.get("xml:lang") or "")[:2].lower(),
            text=closed(text) if hidden else text,
            pictures=convert.album.pictures,
            links=convert.links,
        )
