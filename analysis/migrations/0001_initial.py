import django.db.models.deletion
from django.db import migrations, models

import common.clock


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Finding",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("verdict", models.CharField(max_length=16)),
                ("line", models.TextField(blank=True)),
                ("found_at", models.DateTimeField(db_index=True, default=common.clock.now)),
            ],
        ),
        migrations.CreateModel(
            name="Plan",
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
                ("board", models.JSONField()),
                ("line", models.TextField()),
            ],
        ),
    ]
