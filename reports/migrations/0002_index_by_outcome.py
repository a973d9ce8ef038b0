from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_deleted"),
        ("games", "0006_pars_of_near_copies"),
        ("races", "0007_voided"),
        ("reports", "0001_initial"),
        ("tournaments", "0004_number_the_series"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="report",
            index=models.Index(fields=["outcome", "created_at"], name="report_by_outcome"),
        ),
    ]
