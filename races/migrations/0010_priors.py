from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0009_admin_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="revisedseat",
            name="priors",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="priors",
            field=models.JSONField(
                help_text="[mu, sigma, races] before it was rated, by entrant and heir.", null=True
            ),
        ),
    ]
