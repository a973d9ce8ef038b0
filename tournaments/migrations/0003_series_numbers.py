import datetime

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_deleted"),
        ("tournaments", "0002_name_locked"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="cut_short_by",
            field=models.DurationField(
                default=datetime.timedelta(0),
                help_text="When a clock change brings the next one's start forward.",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="number",
            field=models.PositiveIntegerField(
                default=1, help_text="In its series, wherever it moves."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="Edits of it, or of its series."
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["starts_at"], name="tournament_start"),
        ),
    ]
