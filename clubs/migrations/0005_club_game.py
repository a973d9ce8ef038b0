from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_rulings"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="game",
            field=models.CharField(
                help_text="Leads for its members. Null for the featured game.",
                max_length=32,
                null=True,
            ),
        ),
    ]
