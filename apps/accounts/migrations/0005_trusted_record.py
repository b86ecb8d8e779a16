from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_key_mark_and_session_salt"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="wanted_seat",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
