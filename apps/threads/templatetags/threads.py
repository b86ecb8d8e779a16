"""The tag that draws posts. Every template has it without loading it."""

from typing import Any

from django import template
from django.utils.safestring import SafeString

from apps.engine.wording import POSTED
from apps.markup.render import render_stored
from apps.pages.page import GamePage
from apps.posts.models import Post
from apps.threads.shown import fold_runs, prose_of, shown

register = template.Library()


@register.inclusion_tag("threads/posts.html", takes_context=True)
def posts(
    context: template.Context, given: Post | list[Post], arriving: bool = False
) -> dict[str, Any]:
    """Draw one post or several. `arriving` ones are being added to a page that is open already."""
    table, thread = context["table"], context.get("thread")
    page, unread = (None, None) if arriving else (context.get("page"), context.get("unread"))
    listed, token = given if isinstance(given, list) else [given], context.get("csrf_token")
    drawn = [shown(each, table, page, unread, token or "") for each in listed]
    live = bool(thread and thread.tab and table.app.live_rooms)
    if page and thread and not live and not context.get("sort"):
        fold_runs(drawn)
    return {
        "posts": drawn,
        "table": table,
        "game": table.game,
        "in_a_thread": thread is not None,
        "in_character": bool(thread and thread.in_character),
        "live": live,
    }


@register.filter
def prose(text: str, table: GamePage) -> SafeString:
    """Draw a text of a ruleset's view: the posts that it points to, or else its own Markdown."""
    if not text.startswith(POSTED):
        return table.wiki.linked(render_stored(text))
    return SafeString("".join(prose_of(post, table) for post in table.prose.get(text, ())))
