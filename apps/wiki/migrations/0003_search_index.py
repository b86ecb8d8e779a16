from typing import Any

from django.db import migrations

from apps.games import fulltext


def index_pages(apps: Any, editor: Any) -> None:
    for page in apps.get_model("wiki", "Page").objects.iterator():
        words = fulltext.words_of(f"{page.title} {fulltext.plain(page.html)}")
        apps.get_model("wiki", "Excerpt").objects.create(page=page, words=" ".join(words))


class Migration(migrations.Migration):
    dependencies = [("wiki", "0002_writing_and_notices")]
    operations = [fulltext.index("wiki_excerpt"), migrations.RunPython(index_pages)]
