from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("races", "0003_explain_past_races")]

    operations = [migrations.RenameModel("Turnstile", "NamedLock")]
