from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0005_awaits_deal"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="is_hosted",
            field=models.BooleanField(
                db_default=False, default=False, help_text="It starts when its host says so."
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="removed",
            field=models.ManyToManyField(related_name="removed_from", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_host",
            field=models.BooleanField(
                db_default=False, default=False, help_text="With no such seat, the earliest hosts."
            ),
        ),
    ]
