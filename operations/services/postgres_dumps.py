"""pg_dump's plain SQL, which no later restore needs a particular client program to read."""

import os
import re
import secrets
import shutil
import subprocess
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from operations.errors import BackupFailed

_DJANGOS_OWN_PARAMETERS = ("context", "cursor_factory", "prepare_threshold")
_PORTABLE = ("--no-owner", "--no-privileges")
_COPY = re.compile(rb"COPY .* FROM stdin;\r?\n")
# psql's own commands, and a setting that pg_dump 17 writes even for servers that lack it.
_PASSED_OVER = re.compile(rb"(\\(un)?restrict \w+|SET transaction_timeout = 0;)\r?\n")


def dump(file: Path) -> None:
    parameters, environment = _direct_parameters(), dict(os.environ)
    # Not on the command line, which any user of the machine can read.
    if password := parameters.pop("password", None):
        environment["PGPASSWORD"] = password
    source = ["--no-password", f"--dbname={make_conninfo(**parameters)}"]
    _run("pg_dump", *source, *_PORTABLE, "--encoding=UTF8", f"--file={file}", env=environment)


def load(file: Path) -> None:
    """In one transaction that leaves no setting behind, so it is safe through a pooler too."""
    # A migration may have run already, and made tables that an older backup does not know.
    tables = [
        *connection.introspection.django_table_names(),
        MigrationRecorder.Migration._meta.db_table,
    ]
    with (
        _as_sql(file).open("rb") as lines,
        _connect(_own_parameters()) as target,
        target.transaction(),
    ):
        for table in tables:
            target.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
        _run_script(lines, target.cursor())
        target.execute("RESET ALL")


def _as_sql(file: Path) -> Path:
    """FaceUp 0.1 kept pg_dump's own archive format."""
    with file.open("rb") as start:
        if start.read(5) != b"PGDMP":
            return file
    script = file.with_suffix(".sql")
    try:
        _run("pg_restore", *_PORTABLE, f"--file={script}", str(file))
    except BackupFailed as error:
        advice = "This backup needs a pg_restore no older than the pg_dump that made it."
        raise BackupFailed(f"{error} {advice}") from error
    return script


def _run_script(lines: Iterator[bytes], cursor: psycopg.Cursor[Any]) -> None:
    statements = bytearray()
    for line in lines:
        if _COPY.fullmatch(line):
            cursor.execute(bytes(statements))
            statements.clear()
            with cursor.copy(line) as copy:
                for row in takewhile(lambda row: row.rstrip(b"\r\n") != b"\\.", lines):
                    copy.write(row)
        elif not _PASSED_OVER.fullmatch(line):
            statements += line
    cursor.execute(bytes(statements))


def _direct_parameters() -> dict[str, Any]:
    """pg_dump changes its session's settings, which a pooler would hand on to the site."""
    parameters = own = _own_parameters()
    if settings.DIRECT_DATABASE_URL:
        parameters = {"connect_timeout": 3, **conninfo_to_dict(settings.DIRECT_DATABASE_URL)}
        if not _is_one_database(own, parameters):
            raise BackupFailed(
                "FACEUP_DIRECT_DATABASE_URL and DATABASE_URL are different databases."
            )
    if _shares_sessions(parameters):
        raise BackupFailed(
            "A backup cannot go through a pooler in transaction mode, such as PgBouncer. "
            "Set FACEUP_DIRECT_DATABASE_URL to PostgreSQL's own address."
        )
    return parameters


def _shares_sessions(parameters: dict[str, Any]) -> bool:
    """Without such a pooler, each of two clients keeps a server process to itself."""
    with _connect(parameters) as one, _connect(parameters) as other:
        first, second = set[Any](), set[Any]()
        for client, processes in [(one, first), (one, first), (other, second)] * 8:
            processes.add(client.execute("SELECT pg_backend_pid()").fetchone())
    return not (len(first) == len(second) == 1 and first != second)


def _is_one_database(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """A lock is seen only within its own database."""
    take, key = "SELECT pg_try_advisory_xact_lock(%s)", [secrets.randbits(63)]
    with _connect(one) as holder, holder.transaction(), _connect(other) as rival:
        holder.execute(take, key)
        return rival.execute(take, key).fetchone() == (False,)


def _own_parameters() -> dict[str, Any]:
    given = connection.get_connection_params()
    return {name: given[name] for name in given.keys() - _DJANGOS_OWN_PARAMETERS}


def _connect(parameters: dict[str, Any]) -> psycopg.Connection[Any]:
    return psycopg.connect(**parameters, autocommit=True, prepare_threshold=None)


def _run(program: str, *arguments: str, env: dict[str, str] | None = None) -> None:
    if not (path := shutil.which(program)):
        raise BackupFailed(f"{program} is not on the PATH. Install PostgreSQL's client programs.")
    done = subprocess.run([path, *arguments], env=env, capture_output=True, text=True)
    if done.returncode:
        raise BackupFailed(f"{program} failed: {' '.join(done.stderr.split())}.")
