from typing import Any

from django.db import migrations

from apps.engine.events import Event
from apps.engine.wording import GAP
from apps.games import fulltext
from apps.posts.writing import event_text


def index_posts(apps: Any, editor: Any) -> None:
    excerpts = apps.get_model("posts", "Excerpt").objects
    for post in apps.get_model("posts", "Post").objects.select_related("entry").iterator(500):
        event = post.entry and Event.model_validate(post.entry.events[post.event_index])
        text = f"{fulltext.plain(post.html)} {GAP.sub(' ', event_text(event))}"
        excerpts.create(post=post, words=" ".join(fulltext.words_of(text)))


class Migration(migrations.Migration):
    dependencies = [("posts", "0003_writing_and_notices")]
    operations = [fulltext.index("posts_excerpt"), migrations.RunPython(index_posts)]
