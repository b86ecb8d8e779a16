from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_trusted_record"),
        ("posts", "0007_draft_places"),
    ]

    operations = [
        migrations.AddField(
            model_name="post",
            name="about",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="report",
            name="pictures",
            field=models.ManyToManyField(related_name="reports", to="posts.picture"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                models.F("about"),
                condition=models.Q(("about", ""), _negated=True),
                name="post_about",
            ),
        ),
    ]
