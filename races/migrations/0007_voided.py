from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0006_hosts"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="is_voided",
            field=models.BooleanField(
                default=False,
                help_text="Struck off by an admin, so it moves no rating.",
                verbose_name="voided",
            ),
        ),
    ]
