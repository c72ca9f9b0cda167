import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                ("notes", models.TextField(blank=True, verbose_name="GM notes")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("prepared", "Prepared"),
                            ("running", "Under way"),
                            ("paused", "Paused"),
                            ("ended", "Over"),
                        ],
                        default="prepared",
                        max_length=10,
                        verbose_name="State",
                    ),
                ),
                ("fight", models.JSONField(default=dict)),
                ("concealed", models.JSONField(default=list)),
                ("first_seq", models.PositiveIntegerField(null=True)),
                ("last_seq", models.PositiveIntegerField(null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "encounter",
                "verbose_name_plural": "encounters",
            },
        ),
    ]
