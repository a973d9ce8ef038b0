from typing import Any

from django.db import migrations, models


def mark_reserved(apps: Any, _: Any) -> None:
    apps.get_model("games", "Deal").objects.filter(reserve__seed_kind="numbered").update(
        for_practice=True
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0002_latest_wins")]

    operations = [
        migrations.AddField(
            "deal",
            "for_practice",
            models.BooleanField(
                db_default=False,
                default=False,
                help_text="Certified, and open to anyone who has not seen it.",
            ),
        ),
        migrations.AddIndex(
            "deal",
            models.Index(
                condition=models.Q(for_practice=True),
                fields=["game", "-id"],
                name="deal_for_practice",
            ),
        ),
        migrations.AlterField(
            "attempt",
            "voided",
            models.BooleanField(
                default=False, help_text="Struck off the leaderboards by an admin."
            ),
        ),
        migrations.AlterField(
            "logentry",
            "origin",
            models.SmallIntegerField(help_text="What a move did, by step_codes.", null=True),
        ),
        migrations.RunPython(mark_reserved, migrations.RunPython.noop),
    ]
