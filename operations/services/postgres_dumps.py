"""PostgreSQL's own pg_dump and pg_restore."""

import os
import shutil
import subprocess
from pathlib import Path

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from psycopg.conninfo import make_conninfo

from operations.errors import BackupFailed

_DJANGOS_OWN_PARAMETERS = ("context", "cursor_factory", "prepare_threshold")


def dump(file: Path) -> None:
    _run("pg_dump", "--format=custom", "--compress=0", f"--file={file}")


def load(file: Path) -> None:
    _find("pg_restore")
    _drop_own_tables()
    _run("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(file))


@transaction.atomic
def _drop_own_tables() -> None:
    """A migration may have run already, and made tables that an older backup does not know."""
    own = connection.introspection.django_table_names()
    with connection.cursor() as cursor:
        for table in [*own, MigrationRecorder.Migration._meta.db_table]:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")


def _find(program: str) -> str:
    if path := shutil.which(program):
        return path
    raise BackupFailed(f"{program} is not on the PATH. Install PostgreSQL's client programs.")


def _run(program: str, *arguments: str) -> None:
    parameters = connection.get_connection_params()
    for name in _DJANGOS_OWN_PARAMETERS:
        parameters.pop(name, None)
    environment = dict(os.environ)
    # Not on the command line, which any user of the machine can read.
    if password := parameters.pop("password", None):
        environment["PGPASSWORD"] = password
    command = [_find(program), "--no-password", f"--dbname={make_conninfo(**parameters)}"]
    done = subprocess.run([*command, *arguments], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise BackupFailed(f"{program} failed: {' '.join(done.stderr.split())}")
