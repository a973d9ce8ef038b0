from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_attempts_voided_and_in_play"),
        ("tournaments", "0004_number_the_series"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["status", "entrant", "number"], name="result_by_status"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("counts", False)),
                fields=["entrant", "number"],
                name="result_void",
            ),
        ),
    ]
