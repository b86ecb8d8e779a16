from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_reaching"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="former_seat",
            field=models.CharField(blank=True, max_length=40),
        ),
    ]
