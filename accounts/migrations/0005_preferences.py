from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_hidden_help_text"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="preferences",
            field=models.JSONField(blank=True, default=dict),
        ),
    ]
