from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_deals_for_practice")]

    operations = [
        migrations.AddField(
            "attempt",
            "pauses",
            models.JSONField(
                help_text="Each [from, to] in ms since the start. The last may have no end yet.",
                null=True,
            ),
        ),
    ]
