"""Copies a SQLite database into PostgreSQL, row for row, whatever models there are."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.db import connection, connections, transaction
from django.db.models import AutoField, Max, Model
from psycopg.sql import SQL, Identifier

from operations import schema
from operations.errors import BackupFailed

_SOURCE = "moving-from"


def copy_from_sqlite(file: Path) -> None:
    """All or nothing. `file` is a scratch copy, which is first brought up to this version."""
    _migrate(file)
    schema.migrate()
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = SQL(", ").join(Identifier(model._meta.db_table) for model in models)
    # Foreign keys are checked at the commit, so the tables can be filled in any order.
    with _opened(file), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"TRUNCATE {tables.as_string()}")
        for model in models:
            _copy_table(model)
            if isinstance(model._meta.pk, AutoField):
                _continue_numbering(model)


def _migrate(file: Path) -> None:
    """In a process of its own, where it is the default database, as migrations may assume."""
    environment = {**os.environ, "DATABASE_URL": "", "FACEUP_DATA_DIR": str(file.parent)}
    command = [sys.executable, "-m", "django", "migrate", "--settings=config.settings"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise BackupFailed(f"The backup could not be migrated: {done.stderr.strip()}")


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    connections.settings[_SOURCE] = {**connection.settings_dict, **sqlite}
    try:
        yield
    finally:
        connections[_SOURCE].close()
        del connections[_SOURCE], connections.settings[_SOURCE]


def _copy_table(model: type[Model]) -> None:
    """By COPY, so no default, signal or save() can alter a value on the way."""
    target, table = connections["default"], Identifier(model._meta.db_table)
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = SQL(", ").join(Identifier(str(field.column)) for field in fields)
    rows = model._base_manager.using(_SOURCE).values_list(*(field.attname for field in fields))
    statement = SQL("COPY {} ({}) FROM STDIN").format(table, columns)
    with target.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows.iterator():
            values = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, target) for field, value in values])


def _continue_numbering(model: type[Model]) -> None:
    """COPY does not advance the sequence that new rows take their ids from."""
    highest = model._base_manager.aggregate(id=Max("pk", default=0))["id"]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)",
            [model._meta.db_table, model._meta.pk.column, highest + 1],
        )
