from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_invited_and_deleted_players"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="player",
            name="player_marked",
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(
                    ("hidden", True),
                    ("name_locked", True),
                    ("is_active", False),
                    ("is_staff", True),
                    ("bot", True),
                    _connector="OR",
                ),
                fields=["created_at"],
                name="player_marked",
            ),
        ),
    ]
