import django.db.models.deletion
from django.db import migrations, models

import campaigns.journal.models.page
import campaigns.journal.models.session


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="GameSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("body", models.TextField(blank=True, max_length=200000, verbose_name="Text")),
                (
                    "uid",
                    models.CharField(
                        default=campaigns.journal.models.session._new_uid,
                        editable=False,
                        max_length=32,
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="Number")),
                ("title", models.CharField(blank=True, max_length=200, verbose_name="Title")),
                ("starts_at", models.DateTimeField(verbose_name="Date and time")),
                ("minutes", models.PositiveIntegerField(default=240)),
                ("place", models.CharField(blank=True, max_length=200, verbose_name="Where")),
                ("first_seq", models.PositiveIntegerField(blank=True, null=True)),
                ("last_seq", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="game_sessions",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "game session",
                "verbose_name_plural": "game sessions",
            },
        ),
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("title", models.CharField(max_length=200, verbose_name="Title")),
                ("body", models.TextField(blank=True, max_length=200000, verbose_name="Text")),
                (
                    "sharing",
                    models.CharField(
                        choices=[
                            ("gm", "GM only"),
                            ("chosen", "Chosen players"),
                            ("everyone", "Everyone"),
                        ],
                        default="gm",
                        max_length=8,
                        verbose_name="Readers",
                    ),
                ),
                ("readers", models.TextField(blank=True)),
                ("file", models.CharField(blank=True, max_length=200)),
                ("thumbnail", models.CharField(blank=True, max_length=200)),
                ("shown_at", models.DateTimeField(blank=True, null=True)),
                ("handed_to", models.TextField(blank=True)),
                (
                    "on_display",
                    models.BooleanField(default=False, verbose_name="On the table display"),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "handout",
                "verbose_name_plural": "handouts",
            },
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("title", models.CharField(max_length=200, verbose_name="Title")),
                ("body", models.TextField(blank=True, max_length=200000, verbose_name="Text")),
                (
                    "sharing",
                    models.CharField(
                        choices=[
                            ("gm", "GM only"),
                            ("chosen", "Chosen players"),
                            ("everyone", "Everyone"),
                        ],
                        default="gm",
                        max_length=8,
                        verbose_name="Readers",
                    ),
                ),
                ("readers", models.TextField(blank=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("place", "Place"),
                            ("person", "Person"),
                            ("clue", "Clue"),
                            ("note", "Note"),
                        ],
                        default="note",
                        max_length=8,
                        verbose_name="Kind",
                    ),
                ),
                ("tags", models.JSONField(blank=True, default=list, verbose_name="Tags")),
                (
                    "readers_edit",
                    models.BooleanField(default=True, verbose_name="Its readers can edit it"),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pages",
                        to="campaigns.membership",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "page",
                "verbose_name_plural": "pages",
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "in_gamesession",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="journal.gamesession",
                    ),
                ),
                (
                    "in_handout",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="journal.handout",
                    ),
                ),
                (
                    "to_character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "to_handout",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="journal.handout",
                    ),
                ),
                (
                    "in_page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="journal.page",
                    ),
                ),
                (
                    "to_page",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="journal.page",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=campaigns.journal.models.page._new_token, max_length=20
                    ),
                ),
                ("file", models.CharField(max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="pictures",
                        to="campaigns.membership",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "token"), name="one_picture_per_token"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "handout",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="journal.handout",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="campaigns.membership",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("handout", "member"), name="one_receipt_per_member"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                (
                    "answer",
                    models.CharField(
                        choices=[("yes", "Coming"), ("maybe", "Not sure"), ("no", "Not coming")],
                        max_length=8,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="campaigns.membership",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="journal.gamesession",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("session", "member"), name="one_reply_per_member"
                    )
                ],
            },
        ),
    ]
