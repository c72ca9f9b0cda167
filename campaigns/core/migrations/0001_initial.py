import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.core.models.membership


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                (
                    "description",
                    models.TextField(blank=True, max_length=200000, verbose_name="Pitch"),
                ),
                ("system_key", models.CharField(max_length=40, verbose_name="Game")),
                ("options", models.JSONField(blank=True, default=dict)),
                ("tables", models.JSONField(blank=True, default=dict)),
                (
                    "players_type_dice",
                    models.BooleanField(default=True, verbose_name="Players may type in real dice"),
                ),
                (
                    "players_see_odds",
                    models.BooleanField(default=True, verbose_name="Players see their odds"),
                ),
                ("archived", models.BooleanField(default=False, verbose_name="Archived")),
                ("clock", models.BigIntegerField(default=0)),
                ("calendar", models.BigIntegerField(default=0)),
                ("fight", models.JSONField(blank=True, null=True)),
                ("last_seq", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name": "campaign",
                "verbose_name_plural": "campaigns",
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("seat_name", models.CharField(blank=True, max_length=200)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("gm", "Game master"),
                            ("player", "Player"),
                            ("spectator", "Spectator"),
                        ],
                        default="player",
                        max_length=12,
                        verbose_name="Role",
                    ),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[("public", "Public"), ("private", "Private"), ("blind", "Blind")],
                        default="public",
                        max_length=8,
                    ),
                ),
                ("barred_up_to", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "member",
                "verbose_name_plural": "members",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                (
                    "token",
                    models.CharField(
                        default=campaigns.core.models.membership._new_token,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("gm", "Game master"),
                            ("player", "Player"),
                            ("spectator", "Spectator"),
                        ],
                        default="player",
                        max_length=12,
                        verbose_name="Role",
                    ),
                ),
                ("expires_at", models.DateTimeField(verbose_name="Expires")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="campaigns.membership",
                    ),
                ),
            ],
            options={
                "verbose_name": "invitation",
                "verbose_name_plural": "invitations",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deleted", models.BooleanField(default=False)),
                ("seq", models.PositiveIntegerField()),
                ("card", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("play", "Play"),
                            ("edit", "Edit"),
                            ("undo", "Undo"),
                            ("redo", "Redo"),
                            ("notice", "Notice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("author", models.CharField(max_length=200)),
                ("key", models.CharField(blank=True, max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("game_time", models.BigIntegerField()),
                (
                    "audience",
                    models.CharField(
                        choices=[("public", "Public"), ("private", "Private"), ("blind", "Blind")],
                        max_length=8,
                    ),
                ),
                ("readers", models.TextField(blank=True)),
                ("blocks", models.JSONField(default=list)),
                ("silent", models.BooleanField(default=False)),
                ("job", models.JSONField(null=True)),
                ("held", models.BooleanField(default=False)),
                ("applied", models.PositiveIntegerField()),
                ("undone_by", models.PositiveIntegerField(null=True)),
                ("redraws", models.JSONField(default=list)),
                ("announces", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="campaigns.membership",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=60)),
                ("row", models.BigIntegerField()),
                ("created", models.BooleanField(default=False)),
                ("fields", models.JSONField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="campaigns.entry",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["model", "row", "entry"], name="change_history")],
            },
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                fields=("campaign", "user"), name="one_seat_per_user"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "card"], name="entry_card"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "applied"], name="entry_applied"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["member", "key"], name="entry_submission"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("campaign", "seq"), name="one_entry_per_seq"
            ),
        ),
    ]
