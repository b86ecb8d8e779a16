"""A member's copy of a game: all that they may see of it, and no more. It is sent as it is read."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

from django.contrib.staticfiles import finders
from django.core.exceptions import PermissionDenied
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.utils.text import slugify
from pydantic import BaseModel

from apps.accounts.addresses import absolute
from apps.accounts.limits import Limit
from apps.engine.events import Refusal
from apps.engine.text import fold
from apps.engine.wording import each_text
from apps.games.rolls import LoggedRoll, read_rolls, rolls_for
from apps.home import as_data
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.pages.pictures import may_see_picture
from apps.posts.models import Picture, Post, Thread
from apps.posts.pictures import pictures_for
from apps.posts.reading import from_the_start, posts_in
from apps.wiki.models import Page

FORMAT = 1
STYLES = ("base.css", "game.css", "posts.css", "wiki.css")
# How many of each are held in memory at a time
POSTS, PAGES, PICTURES, ROLLS = 50, 10, 20, 1000


def _download(
    table: GamePage, parts: Iterable[str], kind: str, ending: str
) -> StreamingHttpResponse:
    try:
        Limit.DOWNLOADS.spend(table.user)
    except Refusal as refusal:
        raise PermissionDenied(refusal.text) from None
    name = f"{slugify(table.game.title) or 'game'}.{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return StreamingHttpResponse(
        _in_zone(iter(parts), table.zone), f"{kind}; charset=utf-8", headers=headers
    )


def _in_zone(parts: Iterator[str], zone: str) -> Iterator[str]:
    """Make each part in the reader's time zone, which is lost once the view has returned."""
    while True:
        with timezone.override(zone):
            part = next(parts, None)
        if part is None:
            return
        yield part


def _rolls(table: GamePage) -> Iterator[list[LoggedRoll]]:
    sealed, last = table.rules.sealed_rolls(table.state), 0
    rolls = rolls_for(table.game, table.viewer, sealed=sealed).order_by("pk")
    rolls = rolls.filter(entry__number__lte=table.game.last_entry)
    while batch := list(read_rolls(rolls.filter(pk__gt=last), table.viewer, count=ROLLS)):
        yield batch
        last = batch[-1].id


def _pages(table: GamePage) -> Iterator[list[Page]]:
    pages = table.wiki.pages().order_by("title")
    ids = list(pages.values_list("pk", flat=True))
    for start in range(0, len(ids), PAGES):
        yield list(pages.filter(pk__in=ids[start : start + PAGES]))


def _posts(table: GamePage) -> dict[Thread, QuerySet[Post]]:
    """Those made from here on are left out: they may name seats that `table` does not know."""
    return {
        thread: posts_in(thread, table.viewer).filter(Q(pk__lte=thread.last_post) | Q(place__lt=0))
        for thread in table.reading.threads
    }


def _posts_as_data(table: GamePage) -> Iterator[BaseModel]:
    for thread, posts in _posts(table).items():
        for post in chain.from_iterable(from_the_start(posts.exclude(entry__void=True), POSTS)):
            if (data := as_data.post_data(post, thread, table)).html:
                yield data


def _story(table: GamePage) -> Iterator[str]:
    def part(name: str, **context: Any) -> str:
        context |= {"table": table, "game": table.game}
        return render_to_string(f"home/export/{name}.html", context)

    posts = _posts(table)
    threads = [thread for thread in posts if posts[thread].exists()]
    paths = (finders.find(name) for name in (*STYLES, table.app.stylesheet) if name)
    styles = SafeString("".join(Path(str(path)).read_text("utf-8") for path in paths))
    yield part("opening", styles=styles, threads=threads, has_wiki=table.wiki.pages().exists())
    for thread in threads:
        for number, batch in enumerate(from_the_start(posts[thread], POSTS)):
            yield part("posts", posts=batch, thread_begins=None if number else thread)
    for number, pages in enumerate(_pages(table)):
        yield part("pages", pages=pages, first=not number)
    yield part("sheets", sheets=[each for each in table.sheets if not each.new])
    yield '<h2 id="rolls">The rolls</h2>\n<ul>'
    for rolls in _rolls(table):
        yield part("rolls", rolls=rolls)
    yield "</ul>\n</div></main>\n</body>\n</html>\n"


def _to_page(table: GamePage, link: re.Match[str]) -> str:
    page = table.wiki.page_ids.get(fold(unquote_plus(link[2])))
    return f'{link[1]}#page-{page}"' if page else link[0]


def _pictures(tokens: list[str], table: GamePage) -> dict[str, bytes | memoryview]:
    in_posts = pictures_for(table.game, table.viewer, table.seats).filter(token__in=tokens)
    webps = dict(in_posts.values_list("token", "webp"))
    others = Picture.objects.filter(token__in={*tokens} - webps.keys())
    return webps | {
        each.token: each.webp
        for each in others
        if each.game_id is None or may_see_picture(each.token, table)
    }


def _standing_alone(html: str, table: GamePage) -> Iterator[str]:
    """The HTML with its pictures inside it, and its links aimed at itself or at the site."""
    address, link = re.escape(table.address), r'(<a\b[^<>]* href=")'
    html = re.sub(rf'{link}{address}posts/(\d+)/"', r'\1#post-\2"', html)
    html = re.sub(rf'{link}{address}rolls/\?from=(\d+)"', r'\1#roll-rules-\2"', html)
    html = re.sub(rf'{link}{address}rolls/\?in_posts=(\d+)"', r'\1#roll-posts-\2"', html)
    html = re.sub(rf'{link}{address}wiki/\?title=([^"#]*)[^"]*"', partial(_to_page, table), html)
    html = re.sub(f"{link}/", lambda found: found[1] + absolute("/"), html)
    found = list(re.finditer(rf'<img\b[^<>]* src="((?:{address}|/)pictures/([\w-]+)/)"', html))
    done = 0
    for start in range(0, len(found), PICTURES):
        some = found[start : start + PICTURES]
        webps = _pictures([each[2] for each in some], table)
        for each in some:
            yield html[done : each.start(1)] + "data:image/webp;base64,"
            yield base64.b64encode(webps.get(each[2], b"")).decode()
            done = each.end(1)
    yield html[done:]


@game_view("seat")
def story(request: HttpRequest, table: GamePage) -> StreamingHttpResponse:
    parts = (part for html in _story(table) for part in _standing_alone(html, table))
    return _download(table, parts, "text/html", "html")


def _data(table: GamePage) -> Iterator[str]:
    def written(value: Any) -> str:
        plain = each_text(value, table.worded)
        return json.dumps(plain, cls=DjangoJSONEncoder, indent=1, ensure_ascii=False)

    position = {
        "format": FORMAT,
        "title": table.game.title,
        "address": absolute(table.address),
        "ruleset": table.game.ruleset,
        "at": table.now,
        "seen_from": table.viewer.seat,
        "seats": {seat.key: seat.name for seat in table.seats},
        "state": as_data.state_data(table, table.app.whole_view(table)),
        "sheets": as_data.sheets_data(table),
    }
    lists: dict[str, Iterable[BaseModel]] = {
        "rolls": map(as_data.roll_data, chain.from_iterable(_rolls(table))),
        "wiki": (as_data.page_data(page, table) for page in chain.from_iterable(_pages(table))),
        "threads": map(as_data.thread_data, table.reading.threads),
        "posts": _posts_as_data(table),
    }
    yield written(position).removesuffix("\n}")
    for name, items in lists.items():
        yield f',\n "{name}": ['
        for number, item in enumerate(items):
            yield ("," if number else "") + f"\n{written(item.model_dump())}".replace("\n", "\n  ")
        yield "\n ]"
    yield "\n}"


@game_view("seat")
def data(request: HttpRequest, table: GamePage) -> StreamingHttpResponse:
    return _download(table, _data(table), "application/json", "json")
