import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("number", models.PositiveIntegerField(editable=False)),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("pc", "Player character"),
                            ("npc", "Non-player character"),
                            ("pregen", "Ready to be claimed"),
                            ("bestiary", "Bestiary entry"),
                        ],
                        default="pc",
                        max_length=10,
                        verbose_name="Kind",
                    ),
                ),
                ("sheet", models.JSONField()),
                ("portrait", models.CharField(blank=True, max_length=200)),
                (
                    "hidden",
                    models.BooleanField(default=False, verbose_name="Hidden from the players"),
                ),
                (
                    "gm_answers",
                    models.BooleanField(default=False, verbose_name="Ask me this NPC’s choices"),
                ),
                ("retired", models.BooleanField(default=False, verbose_name="Retired")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "copy_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="copies",
                        to="characters.character",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="campaigns.membership",
                        verbose_name="Player",
                    ),
                ),
            ],
            options={
                "verbose_name": "character",
                "verbose_name_plural": "characters",
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("card", models.PositiveIntegerField()),
                ("move", models.CharField(blank=True, max_length=60)),
                ("prompt", models.JSONField()),
                ("data", models.JSONField(default=dict)),
                (
                    "audience",
                    models.CharField(
                        choices=[("public", "Public"), ("private", "Private"), ("blind", "Blind")],
                        default="public",
                        max_length=8,
                    ),
                ),
                ("to_gm", models.BooleanField(default=False)),
                ("optional", models.BooleanField(default=False)),
                ("vital", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("answered", "Answered"),
                            ("dismissed", "Dismissed"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="characters.character",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="campaigns.membership",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.UniqueConstraint(
                fields=("campaign", "number"), name="one_character_per_number"
            ),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(fields=["campaign", "state"], name="question_state"),
        ),
    ]
