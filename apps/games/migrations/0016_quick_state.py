from django.db import migrations, models

import apps.games.records


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_ordered_arguments"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="state",
            field=models.JSONField(encoder=apps.games.records.QuickEncoder),
        ),
    ]
