"""Old pages gain the new markup."""

from contextlib import suppress
from typing import Any

from django.db import migrations

from apps.engine.events import Refusal
from apps.engine.text import fold
from apps.games import fulltext
from apps.games.batches import one_by_one
from apps.markup.render import render_page


def redraw_pages(apps: Any, editor: Any) -> None:
    for page in one_by_one(apps.get_model("wiki", "Page").objects.all(), 20):
        with suppress(Refusal):  # too much to draw now, so it stays as it was drawn
            drawn = render_page(page.source)
            page.html, page.contents = drawn.html, drawn.contents
            page.save(update_fields=["html", "contents"])
            for key in set(map(fold, drawn.links)):
                page.links.get_or_create(key=key)
        words = fulltext.words_of(f"{page.title} {fulltext.plain(page.html)}")
        page.excerpts.update(words=" ".join(words))
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("wiki", "0004_writing_and_reading")]

    operations = [fulltext.index("wiki_excerpt"), migrations.RunPython(redraw_pages)]
