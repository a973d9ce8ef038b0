import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Leaderboard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("period", models.CharField(max_length=10)),
                ("metric", models.CharField(max_length=8)),
                ("league", models.CharField(max_length=8)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "period", "metric", "league"), name="one_leaderboard"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Win",
            fields=[
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.attempt",
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                ("date", models.DateField()),
                ("league", models.CharField(max_length=8)),
                ("first", models.BooleanField()),
                ("moves", models.PositiveIntegerField()),
                ("undos", models.PositiveIntegerField()),
                ("elapsed_ms", models.PositiveIntegerField()),
                ("won_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wins",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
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
                (
                    "score",
                    models.IntegerField(help_text="Lower is better, so points are stored negated."),
                ),
                ("achieved_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="leaderboards.leaderboard",
                    ),
                ),
                (
                    "win",
                    models.ForeignKey(
                        help_text="On a day's board.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="leaderboards.win",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bucket",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("floor", models.IntegerField()),
                ("size", models.IntegerField()),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="buckets",
                        to="leaderboards.leaderboard",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("board", "floor"), name="one_bucket")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(fields=["player", "game", "date"], name="win_by_player"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                fields=["board", "score", "achieved_at", "player"], name="entry_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("player", "board"), name="one_entry"),
        ),
    ]
