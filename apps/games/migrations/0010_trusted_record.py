import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_clock_and_reopened"),
        ("posts", "0007_draft_places"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="first_made",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.RemoveConstraint(
            model_name="roll",
            name="roll_number",
        ),
        migrations.AddField(
            model_name="game",
            name="last_roll_in_posts",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="roll",
            name="log",
            field=models.CharField(default="rules", max_length=10),
        ),
        migrations.AddField(
            model_name="roll",
            name="post",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rolls",
                to="posts.post",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="used_claim",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.UniqueConstraint(
                condition=models.Q(("number__gt", 0)),
                fields=("game", "log", "number"),
                name="roll_in_log",
            ),
        ),
    ]
