from typing import Any

from django.db import migrations

from accounts.look_alikes import looks_of


def note_looks(apps: Any, schema_editor: Any) -> None:
    """Of players whose names look alike, all keep them. The oldest stands for them all."""
    players = apps.get_model("accounts", "Player").objects
    everyone = list(players.only("name").order_by("created_at", "pk"))
    letters, shapes = set[str](), set[str]()
    for player in everyone:
        looks = looks_of(player.name)
        player.name_letters = None if looks.letters in letters else looks.letters
        player.name_shapes = None if looks.shapes in shapes else looks.shapes
        letters.add(looks.letters)
        shapes.add(looks.shapes)
    players.bulk_update(everyone, ["name_letters", "name_shapes"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_names_and_invitations")]
    operations = [migrations.RunPython(note_looks, migrations.RunPython.noop)]
