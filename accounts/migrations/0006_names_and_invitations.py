from django.db import migrations, models

import accounts.models
import common.ids


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_preferences"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(default=common.ids.new_id, max_length=20, unique=True)),
                ("note", models.CharField(blank=True, help_text="Whom it is for.", max_length=100)),
                (
                    "uses_left",
                    models.PositiveIntegerField(default=1, help_text="How many more it lets in."),
                ),
                (
                    "expires_at",
                    models.DateTimeField(
                        default=accounts.models._in_a_fortnight, help_text="In UTC."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="is_active",
            field=models.BooleanField(
                default=True,
                help_text="If not, no password, cookie or token of theirs works.",
                verbose_name="let in",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="is_private",
            field=models.BooleanField(default=False, help_text="Their profile shows only a name."),
        ),
        migrations.AddField(
            model_name="player",
            name="name_letters",
            field=models.TextField(null=True, unique=True),
        ),
        migrations.AddField(
            model_name="player",
            name="name_locked",
            field=models.BooleanField(default=False, help_text="Only the host can change it."),
        ),
        migrations.AddField(
            model_name="player",
            name="name_shapes",
            field=models.TextField(null=True, unique=True),
        ),
    ]
