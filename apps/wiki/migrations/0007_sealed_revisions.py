from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wiki", "0006_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="sealed",
            field=models.BooleanField(default=False),
        ),
    ]
