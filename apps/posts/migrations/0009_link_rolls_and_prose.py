from typing import Any

from django.db import migrations

from apps.engine.events import Refusal
from apps.engine.passages import in_the_open
from apps.engine.wording import about_old_prose


def link_rolls(apps: Any, editor: Any) -> None:
    """A throw kept the number of the last of its rolls, and has one for each of its falls."""
    posts, rolls = apps.get_model("posts", "Post").objects, apps.get_model("games", "Roll").objects
    thrown = posts.filter(inlays__has_key="throws").order_by("pk")
    for post, game, inlays in thrown.values_list("pk", "thread__game", "inlays").iterator():
        for throw in inlays["throws"]:
            last, count = throw.get("number", 0), len(throw.get("falls", ()))
            rolls.filter(game=game, number__gt=last - count, number__lte=last).update(post=post)


def key_prose(apps: Any, editor: Any) -> None:
    posts = apps.get_model("posts", "Post").objects
    told = posts.filter(entry__arguments__has_key="text")
    for post, seat, arguments in told.values_list("pk", "entry__actor", "entry__arguments"):
        try:
            about = about_old_prose(seat, in_the_open(arguments["text"] or ""))
        except Refusal:  # not prose, but a line that happens to hold a tag
            continue
        posts.filter(pk=post).update(about=about)
    # PostgreSQL alters no table that has checks waiting, as it has in the middle of a restore.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("posts", "0008_trusted_record")]

    operations = [migrations.RunPython(link_rolls), migrations.RunPython(key_prose)]
