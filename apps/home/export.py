"""A member's copy of a game: all that they may see of it, and no more."""

import base64
import re
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.utils.text import slugify

from apps.accounts.addresses import absolute
from apps.accounts.limits import Limit
from apps.engine.events import Refusal
from apps.games.rolls import LoggedRoll, read_rolls
from apps.posts.models import Post, Thread
from apps.posts.pictures import picture_for
from apps.posts.reading import posts_for
from apps.turns.door import at_table
from apps.turns.table import Table

FORMAT = 1
STYLES = ("base.css", "game.css", "posts.css", "wiki.css")


def _rolls(table: Table) -> list[LoggedRoll]:
    game, sealed = table.game, table.rules.sealed_rolls(table.state)
    return read_rolls(game, table.viewer, sealed=sealed, up_to=None, count=game.last_roll)[::-1]


def _spend(table: Table) -> None:
    try:
        Limit.DOWNLOADS.spend(table.user)
    except Refusal as refusal:
        raise PermissionDenied(refusal.text) from None


def _attached(response: HttpResponse, table: Table, ending: str) -> HttpResponse:
    name = f"{slugify(table.game.title) or 'game'}.{ending}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _standing_alone(html: str, table: Table) -> str:
    """With its pictures inside it, and its links leading to its own parts or else to the site."""
    address = re.escape(table.address)

    @cache
    def inline(token: str) -> str:
        picture = picture_for(table.game, table.viewer, table.seats, token)
        return base64.b64encode(picture.webp).decode() if picture else ""

    html = re.sub(
        rf'src="{address}pictures/(\w+)/"',
        lambda m: f'src="data:image/webp;base64,{inline(m[1])}"',
        html,
    )
    html = re.sub(rf'href="{address}posts/(\d+)/"', r'href="#post-\1"', html)
    html = re.sub(rf'href="{address}rolls/\?from=(\d+)"', r'href="#roll-\1"', html)
    return html.replace('href="/', f'href="{absolute("/")}')


@at_table("seat")
def story(request: HttpRequest, table: Table) -> HttpResponse:
    _spend(table)
    threads: dict[int, tuple[Thread, list[Post]]] = {each.pk: (each, []) for each in table.threads}
    for post in posts_for(table.game, table.viewer).order_by("pk"):
        threads.get(post.thread_id, (None, []))[1].append(post)
    styles = (finders.find(name) for name in (*STYLES, f"{table.app.label}/style.css"))
    context = {
        "table": table,
        "game": table.game,
        "styles": SafeString("".join(Path(str(path)).read_text("utf-8") for path in styles)),
        "threads": [each for each in threads.values() if each[1]],
        "pages": table.shelf.pages().order_by("title"),
        "sheets": [each for each in table.sheets if not each.new],
        "rolls": _rolls(table),
    }
    html = _standing_alone(render_to_string("home/export.html", context), table)
    return _attached(HttpResponse(html), table, "html")


@at_table("seat")
def data(request: HttpRequest, table: Table) -> HttpResponse:
    _spend(table)
    game = table.game

    def worded(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: worded(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [worded(each) for each in value]
        return table.worded(value) if isinstance(value, str) else value

    content = {
        "format": FORMAT,
        "title": game.title,
        "ruleset": game.ruleset,
        "at": table.now,
        "seen_from": table.viewer.seat,
        "seats": {seat.key: seat.name for seat in table.seats},
        "state": table.view.model_dump(mode="json"),
        "sheets": {s.key: {"title": s.title, **s.values} for s in table.sheets if not s.new},
        "rolls": [asdict(roll) for roll in _rolls(table)],
        "wiki": list(table.shelf.pages().order_by("title").values("title", "source")),
    }
    options = {"indent": 1, "ensure_ascii": False}
    return _attached(JsonResponse(worded(content), json_dumps_params=options), table, "json")
