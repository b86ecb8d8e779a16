"""Small pages and exports of our own, in the shapes that each engine gives them."""

import io
import json
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.support.pictures import picture_file

START = datetime(2014, 3, 15, 18, 30, tzinfo=UTC)
# Each file has an engine's post, and what it makes of a quotation of Mira's "Who goes?"
ENGINES = {
    file.stem: file.read_text("utf-8").strip().split("\n<!-- a quotation -->\n")
    for file in sorted(Path(__file__).with_name("engines").iterdir())
}
POSTS = {name: post for name, (post, _) in ENGINES.items()}
QUOTES = {name: quote for name, (_, quote) in ENGINES.items()}
FORUM = "https://forum.example.org/"


def forum_page(engine, posts, *, page=1, pages=1, language="en"):
    """`posts` are (number, author, html), and each is written an hour after the number before."""
    written = (
        POSTS[engine].format(id=n, author=author, html=html, at=START + timedelta(hours=n - 1))
        for n, author, html in posts
    )
    return f"""<!doctype html><html lang="{language}"><head><title>The Gate</title>
        <link rel="canonical" href="{FORUM}viewtopic.php?t=7"></head><body><h1>The Gate</h1>
        <h2 class="topic-title">The Gate</h2><div class="pagination"><ul><li class="active">
        <span>{page}</span></li><li><a>{pages}</a></li></ul></div>{"".join(written)}</body></html>"""


def long_thread(count, *, each=15, authors=("Mira", "Old Tom", "ada"), words="Day {n}."):
    """The pages of a phpBB thread, by file name."""
    pages = -(-count // each)
    for page in range(1, pages + 1):
        numbers = range((page - 1) * each + 1, min(page * each, count) + 1)
        posts = [(n, authors[n % len(authors)], words.format(n=n)) for n in numbers]
        yield f"gate-{page}.html", forum_page("phpbb", posts, page=page, pages=pages)


def wiki(pages):
    """`pages` has each title's versions."""
    written = "".join(
        f"<page><title>{title}</title><ns>0</ns>"
        + "".join(
            f"<revision><id>{n}</id><timestamp>2015-01-{n + 1:02}T10:00:00Z</timestamp>"
            f"<contributor><username>Mira</username></contributor>"
            f"<text>{text}</text></revision>"
            for n, text in enumerate(versions)
        )
        + "</page>"
        for title, versions in pages.items()
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{written}</mediawiki>'


def discord(*messages, kind="GuildTextChat"):
    usual = {"type": "Default", "author": {"name": "mira_7", "nickname": "Mira"}}
    stamped = [
        usual | {"id": str(n), "timestamp": f"2020-05-01T12:00:{n:02}+02:00"} | each
        for n, each in enumerate(messages, start=1)
    ]
    channel = {"id": "5", "type": kind, "name": "the-gate"}
    return json.dumps({"guild": {"id": "1"}, "channel": channel, "messages": stamped})


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in dict(files).items():
            archive.writestr(name, content)
    return packed.getvalue()


def png():
    return picture_file((30, 20)).read()
