from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="name_locked",
            field=models.BooleanField(default=False, help_text="Only the host can change it."),
        ),
    ]
