from django.db import migrations


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="BestiaryEntry",
            fields=[],
            options={
                "verbose_name": "bestiary entry",
                "verbose_name_plural": "bestiary",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("characters.character",),
        ),
    ]
