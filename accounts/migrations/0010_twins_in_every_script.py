from importlib import import_module
from typing import Any

from django.db import migrations


def renew_looks(apps: Any, schema_editor: Any) -> None:
    """Names, and the keys that sign people in, stay as they are."""
    # Or one player's new key might meet another's old one.
    apps.get_model("accounts", "Player").objects.update(name_letters=None, name_shapes=None)
    import_module("accounts.migrations.0007_how_names_look").note_looks(apps, schema_editor)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_index_bots")]
    operations = [migrations.RunPython(renew_looks, migrations.RunPython.noop)]
