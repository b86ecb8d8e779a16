from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("crm_domains", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="unratedwork",
            options={
                "ordering": ["pk"],
                "verbose_name": "change to the world",
                "verbose_name_plural": "changes to the world",
            },
        ),
    ]
