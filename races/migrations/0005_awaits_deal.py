from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0004_named_lock")]

    operations = [
        migrations.AddField(
            "race",
            "awaits_deal",
            models.BooleanField(
                db_default=False, default=False, help_text="All are set, and no deal is in reserve."
            ),
        ),
    ]
