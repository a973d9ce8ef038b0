from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_name_locked"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="is_deleted",
            field=models.BooleanField(
                default=False,
                help_text="It has no members, and its tournaments are being cleared away.",
            ),
        ),
        migrations.AddIndex(
            model_name="club",
            index=models.Index(fields=["created_at"], name="club_created"),
        ),
        migrations.AddIndex(
            model_name="club",
            index=models.Index(
                condition=models.Q(("is_deleted", True)), fields=["id"], name="club_deleted"
            ),
        ),
    ]
