import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_pauses"),
        ("races", "0007_voided"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="race",
            name="rating_order",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.UniqueConstraint(
                condition=models.Q(("rating_order__isnull", False)),
                fields=("rating_order",),
                name="one_race_per_rating_order",
            ),
        ),
        migrations.CreateModel(
            name="RevisedSeat",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="revised",
                        serialize=False,
                        to="races.seat",
                    ),
                ),
                ("rating", models.JSONField()),
                ("rating_change", models.SmallIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=32)),
                (
                    "voids_race",
                    models.BooleanField(default=False, help_text="If not, it reinstates it."),
                ),
                ("is_published", models.BooleanField(default=False)),
                ("worked_on_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="rating",
            name="one_rating",
        ),
        migrations.RemoveIndex(
            model_name="rating",
            name="ladder_order",
        ),
        migrations.AlterField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("is_closed", True), ("is_dealt", True)),
                fields=["ends_at"],
                name="race_run",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "id"], name="seat_history"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "race"], name="seat_in_race"),
        ),
        migrations.AddField(
            model_name="revision",
            name="race",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="races.race",
            ),
        ),
        migrations.AddField(
            model_name="revisedseat",
            name="revision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="races.revision",
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="added_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="races.revision",
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="replaced_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="races.revision",
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="is_provisional",
            field=models.GeneratedField(
                db_persist=True,
                expression=models.ExpressionWrapper(
                    models.Q(("races__lt", 5)), models.BooleanField()
                ),
                output_field=models.BooleanField(),
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                fields=[
                    "game",
                    "league",
                    "is_provisional",
                    "-mu",
                    "id",
                    "player",
                    "added_by",
                    "replaced_by",
                ],
                name="ladder_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                condition=models.Q(("added_by", None)),
                fields=("entrant", "game"),
                name="one_rating",
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(
                fields=("entrant", "game", "added_by"), name="one_rating_per_revision"
            ),
        ),
    ]
