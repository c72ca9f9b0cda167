from django.db import migrations, models


def number_by_id(apps, schema_editor):  # type: ignore[no-untyped-def]
    apps.get_model("characters", "Character").objects.update(number=models.F("pk"))


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial")]
    operations = [
        migrations.AddField(
            "character",
            "number",
            models.PositiveIntegerField(default=0, editable=False),
            preserve_default=False,
        ),
        migrations.RunPython(number_by_id),
        migrations.AddConstraint(
            "character",
            models.UniqueConstraint(fields=("campaign", "number"), name="one_character_per_number"),
        ),
    ]
