from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0003_site_notices_and_in_hand"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="stale",
            field=models.BooleanField(default=False),
        ),
    ]
