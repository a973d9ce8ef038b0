import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("date", models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("seed", models.CharField(max_length=64, null=True)),
                ("board", models.JSONField()),
                (
                    "solution",
                    models.TextField(
                        blank=True, help_text="A winning line, replayed by the engine."
                    ),
                ),
                ("fingerprint", models.CharField(db_index=True, max_length=64)),
                ("live_until", models.DateTimeField(null=True)),
                ("difficulty", models.PositiveSmallIntegerField(null=True)),
                (
                    "verdict",
                    models.CharField(blank=True, help_text="Set once, with par.", max_length=16),
                ),
                ("par", models.PositiveSmallIntegerField(null=True)),
                ("par_is_proven", models.BooleanField(default=False)),
                (
                    "par_due",
                    models.DateTimeField(
                        help_text="Set while the deal waits for its par.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=common.ids.new_id, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                (
                    "replay_id",
                    models.CharField(default=common.ids.new_id, max_length=20, unique=True),
                ),
                ("mode", models.CharField(max_length=16)),
                ("date", models.DateField(help_text="The daily's date, in daily mode.", null=True)),
                ("ranked", models.BooleanField(default=False)),
                (
                    "first",
                    models.BooleanField(
                        default=False, help_text="The player's first try at the daily."
                    ),
                ),
                ("assisted", models.BooleanField(default=False)),
                (
                    "voided",
                    models.BooleanField(
                        default=False, help_text="Struck off the boards by an admin."
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                ("status", models.CharField(default="playing", max_length=16)),
                ("ended_at", models.DateTimeField(null=True)),
                ("board", models.JSONField()),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "head",
                    models.PositiveIntegerField(
                        default=0, help_text="The version of the line's last move."
                    ),
                ),
                ("moves", models.PositiveIntegerField(default=0)),
                ("undos", models.PositiveIntegerField(default=0)),
                ("awaits_tally", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reserve",
            fields=[
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.deal",
                    ),
                ),
                ("seed_kind", models.CharField(max_length=16)),
            ],
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("par_due__isnull", False)),
                fields=["par_due"],
                name="deal_par_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("game", "seed"), name="one_deal_per_seed"),
        ),
        migrations.AddField(
            model_name="daily",
            name="deal",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, to="games.deal"
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="deal",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attempts",
                to="games.deal",
            ),
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "attempt",
                        "version",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="The attempt's version after this action."
                    ),
                ),
                ("action", models.CharField(max_length=8)),
                ("at", models.DateTimeField()),
                (
                    "origin",
                    models.SmallIntegerField(
                        help_text="For a move: the engine's Step.origin.", null=True
                    ),
                ),
                (
                    "previous",
                    models.PositiveIntegerField(help_text="The attempt's head before this action."),
                ),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="games.attempt",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="daily",
            constraint=models.UniqueConstraint(fields=("game", "date"), name="one_daily_per_day"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "-started_at"], name="attempt_history"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("awaits_tally", True)),
                fields=["ended_at"],
                name="attempt_untallied",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("status", "playing")),
                fields=["expires_at"],
                name="attempt_expiring",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("mode", "daily"), ("status", "playing")),
                fields=("player", "deal"),
                name="one_daily_attempt_in_play",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("first", True)),
                fields=("player", "deal"),
                name="one_first_attempt",
            ),
        ),
    ]
