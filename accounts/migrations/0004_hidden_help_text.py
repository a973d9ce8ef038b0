from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_name_keys_as_they_look")]

    operations = [
        migrations.AlterField(
            "player",
            "hidden",
            models.BooleanField(
                default=False, help_text="On no leaderboard, and nameless to others."
            ),
        )
    ]
