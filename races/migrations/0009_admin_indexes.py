from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_pars_of_near_copies"),
        ("races", "0008_revisions_and_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("is_voided", True)), fields=["ends_at"], name="race_voided"
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("is_dealt", True), ("is_rated", False)),
                fields=["ends_at"],
                name="race_friendly",
            ),
        ),
    ]
