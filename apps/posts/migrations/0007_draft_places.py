"""A draft's place is a hash of its form's key. The site's own forms are keyed by their move."""

import hashlib
from collections.abc import Iterator
from typing import Any

from django.db import migrations

FORMS = "apps.turns.forms"


def place(*key: object) -> str:
    return hashlib.sha256(ascii((*key, "text")).encode()).hexdigest()[:32]


def old_and_new(apps: Any, seat: Any) -> Iterator[tuple[str, str]]:
    yield place(FORMS, "FinishForm", []), place("finish", [])
    yield place(f"{FORMS}.posts", "ThreadForm", []), place("start_thread", [])
    threads = apps.get_model("posts", "Thread").objects.filter(game=seat.game_id)
    for slug in threads.values_list("slug", flat=True):
        yield place(f"{FORMS}.posts", "PostForm", [slug]), place("speak", [slug])
    posts = apps.get_model("posts", "Post").objects.filter(thread__game=seat.game_id)
    for pk in posts.filter(seat__in=[seat.key, ""]).values_list("pk", flat=True):
        yield place(f"{FORMS}.posts", "EditForm", [pk]), place("edit_post", [pk])


def rekey(apps: Any, editor: Any) -> None:
    for seat in apps.get_model("games", "Seat").objects.filter(drafts__isnull=False).distinct():
        places = dict(old_and_new(apps, seat))
        for draft in seat.drafts.all():
            draft.place = places.get(draft.place, draft.place)
            draft.save(update_fields=["place"])
    # PostgreSQL alters no table that has checks waiting, as it has in the middle of a restore.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("posts", "0006_fewer_queries")]

    operations = [migrations.RunPython(rekey)]
