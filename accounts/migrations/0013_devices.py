from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.core import signing
from django.db import migrations, models
from django.utils import timezone

import common.ids
from common.batches import batched

SESSION_LASTS = timedelta(days=400)


class AnyKey(signing.Signer):
    """A site may be migrated just before its sessions are carried over to a new key."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def player_of(session: Any) -> Any:
    try:
        return AnyKey().unsign_object(session.session_data).get("_auth_user_id")
    except ValueError:
        return None


def list_sessions(apps: Any, schema_editor: Any) -> None:
    """A session was renewed whenever it began a game, so its end tells when that was."""
    device, player = apps.get_model("accounts.Device"), apps.get_model("accounts.Player")
    live = apps.get_model("sessions.Session").objects.filter(expire_date__gt=timezone.now())
    for keys in batched(list(live.values_list("pk", flat=True)), 500):
        owners = {session: player_of(session) for session in live.filter(pk__in=keys)}
        players = player.objects.filter(pk__in=owners.values(), deleted_at=None)
        known = set(players.values_list("pk", flat=True))
        device.objects.bulk_create(
            device(session=session, player_id=owner, used_at=session.expire_date - SESSION_LASTS)
            for session, owner in owners.items()
            if owner in known
        )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_merged_guests"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=common.ids.new_id, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=64)),
                ("signed_in_at", models.DateTimeField(null=True)),
                ("used_at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sessions.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DeviceLink",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=common.ids.new_id, max_length=20, primary_key=True, serialize=False
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("shown", "Shown"),
                            ("asked", "Asked"),
                            ("approved", "Approved"),
                            ("used", "Used"),
                        ],
                        default="shown",
                        max_length=8,
                    ),
                ),
                (
                    "asker",
                    models.CharField(blank=True, help_text="The new device's name.", max_length=64),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(help_text="Shown only on the new device."),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "shown_on",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.device",
                    ),
                ),
            ],
        ),
        migrations.RunPython(list_sessions, migrations.RunPython.noop),
    ]
