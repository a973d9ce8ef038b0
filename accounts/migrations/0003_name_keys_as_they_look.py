from typing import Any

from django.db import migrations

from accounts.names import name_key


def renew_keys(apps: Any, schema_editor: Any) -> None:
    """Of two players whose names now count as one, both keep them, and both can sign in."""
    players = apps.get_model("accounts", "Player").objects
    for player in [*players.exclude(name_key__regex=r"^[ -_a-~]*$").order_by("created_at")]:
        key = name_key(player.name)
        if players.filter(name_key=key).exclude(pk=player.pk).exists():
            player.former_names.create(name=player.name, key=key)
        else:
            players.filter(pk=player.pk).update(name_key=key)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_former_names_and_receipts")]
    operations = [migrations.RunPython(renew_keys, migrations.RunPython.noop)]
