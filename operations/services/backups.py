"""A backup is one zip file: the database in its own format, the secret key, and a manifest."""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO

import psycopg
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import Player
from chat.services import webhooks
from common import clock
from operations import schema
from operations.errors import BackupFailed
from operations.services import postgres_dumps, secret_key, sqlite_copies, sqlite_to_postgres

_MANIFEST, _KEY = "manifest.json", "secret-key"
_DATA_FILES = {"sqlite": "faceup.sqlite3", "postgresql": "faceup.pgdump"}
_FORMATS = {"sqlite": sqlite_copies, "postgresql": postgres_dumps}


def back_up(destination: IO[bytes]) -> None:
    """A consistent snapshot, taken while the site runs."""
    with _scratch_folder() as folder:
        applied = sorted(MigrationRecorder(connection).applied_migrations())
        if not applied:
            raise BackupFailed(
                f"{connection.settings_dict['NAME']} holds no FaceUp site. "
                "Check FACEUP_DATA_DIR and DATABASE_URL."
            )
        manifest = {
            "faceup": version("faceup"),
            "made_at": clock.iso(clock.now()),
            "database": connection.vendor,
            "migrations": applied,
        }
        data = folder / _DATA_FILES[connection.vendor]
        _FORMATS[connection.vendor].dump(data)
        with zipfile.ZipFile(destination, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_MANIFEST, json.dumps(manifest))
            archive.writestr(_KEY, settings.SECRET_KEY)
            archive.write(data, data.name)


def restore(source: IO[bytes], *, keep_own_key: bool = False) -> None:
    """Into a database with no players, from this version or an earlier one."""
    with _scratch_folder() as folder:
        _require_no_players()
        vendor, key = _unpack(source, folder)
        if (vendor, connection.vendor) == ("postgresql", "sqlite"):
            raise BackupFailed("This backup is of PostgreSQL. Set DATABASE_URL to restore it.")
        if key != settings.SECRET_KEY and not keep_own_key:
            # First, so that a restore which is cut short can simply be run again.
            _adopt_key(key, folder)
        data = folder / _DATA_FILES[vendor]
        if vendor == connection.vendor:
            _FORMATS[vendor].load(data)
            schema.migrate()
        else:
            sqlite_to_postgres.copy_from_sqlite(data)
        webhooks.note_restore()
        if keep_own_key:
            secret_key.adopt(keep_guests=True)
            webhooks.carry_over(key)


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """Beside the data, since /tmp may be small. Whatever fails in it is named in one line."""
    try:
        schema.require_connection()
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            yield Path(folder)
    except (DatabaseError, psycopg.Error, sqlite3.Error) as error:
        raise BackupFailed(f"The database failed: {schema.one_line(error)}") from error


def _require_no_players() -> None:
    if Player._meta.db_table in connection.introspection.table_names() and Player.objects.exists():
        raise BackupFailed(
            f"{connection.settings_dict['NAME']} has players, and nothing was changed. "
            "Restore into a new FACEUP_DATA_DIR or an empty database."
        )


def _unpack(source: IO[bytes], folder: Path) -> tuple[str, str]:
    """Checks all of the backup, and returns its kind of database and its secret key."""
    copy = folder / "backup.zip"
    with copy.open("wb") as file:
        # A zip is read from its end, which a pipe does not allow.
        shutil.copyfileobj(source, file)
    try:
        with zipfile.ZipFile(copy) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            vendor, key = manifest["database"], archive.read(_KEY).decode()
            applied = {(app, name) for app, name in manifest["migrations"]}
            archive.extract(_DATA_FILES[vendor], folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise BackupFailed(f"This is not a whole FaceUp backup: {error}") from error
    if later := schema.unknown_migration(applied):
        raise BackupFailed(
            f"This backup is from a later FaceUp, with migration {later}. Upgrade first."
        )
    return vendor, key


def _adopt_key(key: str, folder: Path) -> None:
    if settings.SECRET_KEY_FILE is None:
        raise BackupFailed(
            "FACEUP_SECRET_KEY is not this backup's, and nothing was changed. "
            f"Set it to the backup's (unzip -p FILE {_KEY}), or pass --keep-own-key."
        )
    draft = folder / _KEY
    draft.touch(mode=0o600)
    draft.write_text(key)
    draft.replace(settings.SECRET_KEY_FILE)
