import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.ids
import races.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Turnstile",
            fields=[
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=common.ids.new_id, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                (
                    "code",
                    models.CharField(db_index=True, default=races.models.new_code, max_length=6),
                ),
                ("game", models.CharField(max_length=32)),
                ("kind", models.CharField(max_length=8)),
                (
                    "league",
                    models.CharField(blank=True, help_text="For a quick match.", max_length=8),
                ),
                (
                    "opponent",
                    models.CharField(
                        blank=True, help_text="A house level, or ghost.", max_length=16
                    ),
                ),
                ("capacity", models.PositiveSmallIntegerField()),
                ("time_limit_s", models.PositiveIntegerField()),
                (
                    "series",
                    models.CharField(db_index=True, default=common.ids.new_id, max_length=20),
                ),
                ("created_at", models.DateTimeField()),
                ("lobby_until", models.DateTimeField()),
                (
                    "ready_by",
                    models.DateTimeField(help_text="When the unready lose their seats.", null=True),
                ),
                ("starts_at", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField(null=True)),
                ("is_dealt", models.BooleanField(default=False)),
                (
                    "is_closed",
                    models.BooleanField(default=False, help_text="Cancelled, or places are final."),
                ),
                ("is_rated", models.BooleanField(default=False)),
                ("rating_order", models.PositiveBigIntegerField(null=True, unique=True)),
                (
                    "deal",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to="games.deal"
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="races.race",
                    ),
                ),
                (
                    "rematch_of",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch",
                        to="races.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entrant", models.CharField(max_length=20)),
                ("game", models.CharField(max_length=32)),
                ("league", models.CharField(max_length=8)),
                ("mu", models.FloatField(default=25)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("races", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entrant",
                    models.CharField(help_text="The player's id on sitting down.", max_length=20),
                ),
                ("ready", models.BooleanField(default=False)),
                ("present_until", models.DateTimeField()),
                (
                    "script",
                    models.JSONField(
                        help_text="[ms, action] pairs, for a house bot or ghost.", null=True
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("rating_change", models.SmallIntegerField(null=True)),
                (
                    "attempt",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seat",
                        to="games.attempt",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="races.race",
                    ),
                ),
                (
                    "recording",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.attempt",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("is_closed", False)), fields=["created_at"], name="race_open"
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("is_closed", True), ("is_rated", True), ("rating_order", None)),
                fields=["ends_at"],
                name="race_unrated",
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["game", "league", "-mu"], name="ladder_order"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("entrant", "game"), name="one_rating"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("race", "entrant"), name="one_seat_each"),
        ),
    ]
