from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_series_become_seasons")]

    operations = [
        migrations.RemoveConstraint(model_name="tournament", name="one_latest"),
        migrations.RemoveField(model_name="tournament", name="awaits_sequel"),
        migrations.RemoveField(model_name="tournament", name="repeat"),
        migrations.RemoveField(model_name="tournament", name="series"),
    ]
