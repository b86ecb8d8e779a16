"""The tag that draws posts. Every template has it without loading it."""

from django import template
from django.utils.safestring import SafeString

from apps.engine.wording import POSTED
from apps.markup.render import render_stored
from apps.pages.page import GamePage
from apps.posts.models import Post
from apps.threads.drawn import drawn
from apps.threads.shown import fold_runs, prose_of, shown

register = template.Library()


@register.simple_tag(takes_context=True)
def posts(
    context: template.Context, given: Post | list[Post], arriving: bool = False
) -> SafeString:
    """Draw one post or several. `arriving` ones are being added to a page that is open already."""
    table, thread = context["table"], context.get("thread")
    page, unread = (None, None) if arriving else (context.get("page"), context.get("unread"))
    listed, token = given if isinstance(given, list) else [given], context.get("csrf_token")
    values = [shown(each, table, page, unread, token or "") for each in listed]
    live = bool(thread and thread.tab and table.app.live_rooms)
    if page and thread and not live and not context.get("sort"):
        fold_runs(values)
    manner = {"in_a_thread": bool(thread), "in_character": bool(thread and thread.in_character)}
    return SafeString("".join(drawn(values, table, context, live=live, **manner)))


@register.filter
def prose(text: str, table: GamePage) -> SafeString:
    """Draw a text of a ruleset's view: the posts that it points to, or else its own Markdown."""
    if not text.startswith(POSTED):
        return table.wiki.linked(render_stored(text))
    return SafeString("".join(prose_of(post, table) for post in table.prose.get(text, ())))
