"""Old posts gain the new markup, their chapters are marked, and Korean is indexed afresh."""

import re
from typing import Any

from django.db import migrations

from apps.engine.events import Event
from apps.games import fulltext
from apps.games.batches import one_by_one
from apps.markup.render import render_stored
from apps.posts.body import Body
from apps.posts.redrawing import redrawn
from apps.posts.writing import searchable_parts


def redraw_posts(apps: Any, editor: Any) -> None:
    posts, pictures = (apps.get_model("posts", name).objects for name in ("Post", "Picture"))
    rows = posts.select_related("entry").defer("entry__patch", "entry__snapshot")
    for post in one_by_one(rows, 200):
        event = post.entry and Event.model_validate(post.entry.events[post.event_index])
        old = Body.stored(post.html, post.inlays)
        new = redrawn(post.source, old) if post.source else old
        if event and event.headline:
            posts.filter(pk=post.pk).update(headline=True)
        if new != old:
            posts.filter(pk=post.pk).update(html=new.html, inlays=new.inlays)
        if new != old or re.search("[가-힣]", f"{post.source}{event}"):
            shown = list(pictures.filter(excerpts__post=post).values_list("pk", "token"))
            post.excerpts.all().delete()
            for audience, html, words in searchable_parts(new, event):
                excerpt = post.excerpts.create(audience=audience, words=words)
                excerpt.pictures.add(*(pk for pk, token in shown if token in html))
    games = apps.get_model("games", "Game").objects
    for game, recap in games.exclude(recap="").values_list("pk", "recap"):
        games.filter(pk=game).update(recap_html=render_stored(recap))
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("posts", "0010_writing_and_reading"), ("games", "0011_writing_and_reading")]

    operations = [fulltext.index("posts_excerpt"), migrations.RunPython(redraw_posts)]
