from django.db import migrations

import apps.games.records


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_former_seat"),
        ("posts", "0009_link_rolls_and_prose"),  # which looks inside the column as JSON
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="arguments",
            field=apps.games.records.OrderedJSONField(default=dict),
        ),
    ]
