from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_how_names_look"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="deleted_at",
            field=models.DateTimeField(help_text="Set while their games are erased.", null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="is_invited",
            field=models.BooleanField(default=False, help_text="Came in by an invitation."),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["created_at"], name="player_newest"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("deleted_at__isnull", False)),
                fields=["deleted_at"],
                name="player_deleted",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(
                    ("hidden", True),
                    ("name_locked", True),
                    ("is_active", False),
                    ("is_staff", True),
                    _connector="OR",
                ),
                fields=["created_at"],
                name="player_marked",
            ),
        ),
    ]
