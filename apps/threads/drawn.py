"""Each post's HTML is drawn once, and kept under all that it was drawn from.

The key is the very words and choices that this reader may see, and names no reader. So an edit
or a hiding needs no notice here, and two people share an entry only if they would get the same.
"""

from collections.abc import Iterator
from typing import Any

from django.template import Context
from django.utils import timezone

from apps.engine.events import Event
from apps.pages.page import GamePage

ROOM = 4_000_000  # characters of HTML. Keys take about as much again


class _Kept(dict[object, str]):
    size = 0

    def add(self, key: object, html: str) -> str:
        if self.size > ROOM:  # a page is soon drawn again, so nothing finer is needed
            self.clear()
            self.size = 0
        self[key] = html
        self.size += len(html)
        return html


_kept = _Kept()


def drawn(
    posts: list[dict[str, Any]], table: GamePage, context: Context, **manner: bool
) -> Iterator[str]:
    assert context.template
    names = tuple((seat.key, seat.name) for seat in table.seats)
    years = table.now.year, timezone.now().year
    setting = repr((table.game.pk, names, table.zone, years, manner))
    template = context.template.engine.get_template("threads/post.html")

    def draw(post: dict[str, Any]) -> str:
        p = post | {"event": post["event"] and Event.model_validate(post["event"])}
        return template.render(context.new({"p": p, "table": table, "game": table.game, **manner}))

    for post in posts:
        key = setting, *(post | {"event": repr(post["event"])}).values()
        yield _kept.get(key) or _kept.add(key, draw(post))
