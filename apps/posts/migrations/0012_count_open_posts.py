from typing import Any

from django.db import migrations, models


def count(apps: Any, editor: Any) -> None:
    posts = apps.get_model("posts", "Post").objects.filter(audience="")
    threads = apps.get_model("posts", "Thread").objects
    for thread, found in posts.values_list("thread").annotate(models.Count("pk")):
        threads.filter(pk=thread).update(open_posts=found)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_reaching"),
        ("posts", "0011_new_markup"),
    ]

    operations = [
        migrations.AddField(
            model_name="thread",
            name="open_posts",
            field=models.IntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                models.F("thread"),
                models.F("audience"),
                condition=models.Q(("audience", ""), _negated=True),
                name="post_private",
            ),
        ),
        migrations.RunPython(count, migrations.RunPython.noop),
    ]
