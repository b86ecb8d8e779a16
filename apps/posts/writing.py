from datetime import datetime

from apps.engine.audiences import EVERYONE, Audience
from apps.games.access import audience_column
from apps.games.models import Entry
from apps.markup.render import render_post
from apps.posts.models import Post, Thread


def add_post(
    *,
    thread: Thread,
    seat: str,
    voice: str,
    source: str,
    at: datetime,
    in_character: bool = True,
    audience: Audience = EVERYONE,
    entry: Entry | None = None,
    event_index: int = 0,
) -> Post:
    return Post.objects.create(
        thread=thread,
        seat=seat,
        voice=voice,
        in_character=in_character,
        source=source,
        html=render_post(source) if source else "",
        audience=audience_column(audience),
        entry=entry,
        event_index=event_index,
        at=at,
    )
