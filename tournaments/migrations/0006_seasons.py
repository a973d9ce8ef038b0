import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.ids


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_deleted"),
        ("tournaments", "0005_index_results"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Amendment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=common.ids.new_id, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=32)),
                (
                    "name_locked",
                    models.BooleanField(default=False, help_text="Only the host can change it."),
                ),
                ("league", models.CharField(max_length=8)),
                (
                    "games",
                    models.JSONField(
                        default=list, help_text="Played in turn. With none, all on offer are."
                    ),
                ),
                ("every", models.CharField(max_length=8)),
                (
                    "round_count",
                    models.PositiveIntegerField(help_text="With none, it has no end.", null=True),
                ),
                (
                    "counted",
                    models.PositiveSmallIntegerField(
                        help_text="With none, all rounds count.", null=True
                    ),
                ),
                ("deal_count", models.PositiveSmallIntegerField()),
                ("difficulty", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("metric", models.CharField(max_length=8)),
                (
                    "duration",
                    models.DurationField(
                        help_text="With none, a round lasts until the next.", null=True
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("starts_at", models.DateTimeField(db_index=True)),
                ("ends_at", models.DateTimeField(null=True)),
                ("cancelled_at", models.DateTimeField(null=True)),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Edits of its terms."),
                ),
                (
                    "next_number",
                    models.PositiveIntegerField(default=1, help_text="Of the next round to make."),
                ),
                (
                    "next_local_start",
                    models.CharField(
                        help_text="As meant, even if a clock change skips that time.", max_length=32
                    ),
                ),
                (
                    "next_due_at",
                    models.DateTimeField(
                        db_index=True,
                        help_text="When to make it. With none, no more are made.",
                        null=True,
                    ),
                ),
            ],
        ),
        migrations.AlterField(
            model_name="tournament",
            name="number",
            field=models.PositiveIntegerField(
                default=1, help_text="In its season, wherever it moves."
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="Edits of it, or of its season."
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seasons",
                to="clubs.club",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="creator",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seasons",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="former_members",
            field=models.ManyToManyField(
                help_text="They left the club after its end.",
                related_name="former_seasons",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="previous",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="successor",
                to="tournaments.season",
            ),
        ),
        migrations.AddField(
            model_name="amendment",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="amendments",
                to="tournaments.season",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="season",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tournaments.season",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["season", "number"], name="tournament_round"),
        ),
    ]
