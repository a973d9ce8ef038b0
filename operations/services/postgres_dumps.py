"""Backups of PostgreSQL: plain SQL, written by pg_dump and read by psql."""

import os
import secrets
import shutil
import subprocess
from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.conf import settings
from django.db import connection
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.sql import Identifier

from operations.errors import BackupFailed

_DJANGO_ONLY_PARAMETERS = ("context", "cursor_factory", "prepare_threshold")
_PORTABLE = ("--no-owner", "--no-privileges")
# The dump's own \restrict gives way to ours. pg_dump 17 writes a setting that older servers lack.
_SKIPPED_LINES = (b"\\restrict ", b"\\unrestrict ", b"SET transaction_timeout = 0;")


def dump(file: Path) -> None:
    # The file is temporary, and flushing it to disk would delay every move's commit.
    options = [*_PORTABLE, "--encoding=UTF8", "--no-sync", f"--file={file}"]
    _run_on(_direct_parameters(), "pg_dump", *options)


def load(file: Path) -> None:
    """In one transaction that leaves no setting behind, so it is safe through a pooler too."""
    script = file.with_name("restore.sql")
    _write_script(_as_sql(file), script)
    options = ["--no-psqlrc", "--set=ON_ERROR_STOP=1", f"--file={script}"]
    try:
        _run_on(_site_parameters(), "psql", *options)
    except BackupFailed as error:
        if r"\restrict" in str(error):
            raise BackupFailed(
                "This psql is too old to restore a backup safely, and no data was restored. "
                "Install the latest update of PostgreSQL's client programs."
            ) from error
        raise


def _write_script(sql: Path, script: Path) -> None:
    """psql's restricted mode keeps a backup from running programs on this machine."""
    # A migration may have run already, and made tables that an older backup does not know.
    tables = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    names = ", ".join(Identifier(each).as_string() for each in {*tables, "django_migrations"})
    with sql.open("rb") as lines, script.open("wb") as target:
        target.write(b"\\restrict faceup\nBEGIN;\nSET client_min_messages = error;\n")
        target.write(f"DROP TABLE IF EXISTS {names} CASCADE;\n".encode())
        for line in lines:
            if not line.startswith(_SKIPPED_LINES):
                # \unrestrict would end that mode. In a row of data, \164 still reads as "t".
                target.write(line.replace(rb"\unrestrict", rb"\unrestric\164"))
        target.write(b"\nRESET ALL;\nCOMMIT;\n")


def _as_sql(file: Path) -> Path:
    """FaceUp 0.1 kept pg_dump's own archive format."""
    with file.open("rb") as start:
        if start.read(5) != b"PGDMP":
            return file
    sql = file.with_suffix(".sql")
    try:
        _run("pg_restore", *_PORTABLE, f"--file={sql}", str(file))
    except BackupFailed as error:
        advice = "This backup needs a pg_restore no older than the pg_dump that made it."
        raise BackupFailed(f"{error} {advice}") from error
    return sql


def _direct_parameters() -> dict[str, Any]:
    """pg_dump changes its session's settings, which a pooler would hand on to the site."""
    parameters = site = _site_parameters()
    if settings.DIRECT_DATABASE_URL:
        parameters = {"connect_timeout": 3, **conninfo_to_dict(settings.DIRECT_DATABASE_URL)}
    if not _has_private_sessions(parameters):
        raise BackupFailed(
            "A backup cannot go through a pooler in transaction mode, such as PgBouncer. "
            "Set FACEUP_DIRECT_DATABASE_URL to PostgreSQL's own address."
        )
    # Second, because through a pooler with one connection it would wait for itself.
    if parameters is not site and not _is_same_database(site, parameters):
        raise BackupFailed("FACEUP_DIRECT_DATABASE_URL and DATABASE_URL are different databases.")
    return parameters


def _has_private_sessions(parameters: dict[str, Any]) -> bool:
    """Whether two clients each keep one server process. No pooler can be asked for its mode."""
    with _connect(parameters) as one, _connect(parameters) as other:
        first, second = set[Any](), set[Any]()
        for client, processes in [(one, first), (one, first), (other, second)] * 8:
            processes.add(client.execute("SELECT pg_backend_pid()").fetchone())
    return len(first) == len(second) == 1 and first != second


def _is_same_database(one: dict[str, Any], other: dict[str, Any]) -> bool:
    """An advisory lock is seen only within its own database."""
    take, key = "SELECT pg_try_advisory_xact_lock(%s)", [secrets.randbits(63)]
    with _connect(one) as holder, holder.transaction(), _connect(other) as rival:
        holder.execute(take, key)
        return rival.execute(take, key).fetchone() == (False,)


def _site_parameters() -> dict[str, Any]:
    given = connection.get_connection_params()
    return {name: given[name] for name in given.keys() - _DJANGO_ONLY_PARAMETERS}


def _connect(parameters: dict[str, Any]) -> psycopg.Connection[Any]:
    return psycopg.connect(**parameters, autocommit=True, prepare_threshold=None)


def _run_on(database: dict[str, Any], program: str, *arguments: str) -> None:
    address, environment = dict(database), dict(os.environ)
    # Not on the command line, which any user of the machine can read.
    if password := address.pop("password", None):
        environment["PGPASSWORD"] = password
    target = ["--no-password", f"--dbname={make_conninfo(**address)}"]
    _run(program, *target, *arguments, env=environment)


def _run(program: str, *arguments: str, env: dict[str, str] | None = None) -> None:
    if not (path := shutil.which(program)):
        raise BackupFailed(f"{program} is not on the PATH. Install PostgreSQL's client programs.")
    done = subprocess.run(
        [path, *arguments], env=env, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        raise BackupFailed(f"{program} failed: {' '.join(done.stderr.split())}.")
