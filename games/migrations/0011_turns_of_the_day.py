from typing import Any

from django.db import migrations, models


def keep_utc(apps: Any, schema_editor: Any) -> None:
    """A site that has had dailies had them by UTC, whatever it is now set to."""
    if apps.get_model("games", "Daily").objects.exists():
        apps.get_model("games", "DayZone").objects.create(pk=1, name="UTC")


class Migration(migrations.Migration):
    dependencies = [("games", "0010_latest_deals")]

    operations = [
        migrations.CreateModel(
            name="DayTurn",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("opens_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="DayZone",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
            ],
        ),
        migrations.RunPython(keep_utc, migrations.RunPython.noop),
    ]
