"""Empty databases with the site's tables. Migrating takes seconds, so its result is cached.

The cache is named after the migrations and the pinned packages, so it is never out of date.
Whoever takes a copy still runs `migrate` on it, which then only sends its signals.
"""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import psycopg

from tests.support import stack
from tests.support.tools import ROOT, postgres_program

CACHE = ROOT / ".test_cache"


def copy_to_sqlite(file: Path) -> None:
    shutil.copy(_cached("sqlite3", _make_sqlite_file), file)


def copy_to_postgres(url: str) -> None:
    """Leaves a database that has tables as it is."""
    with psycopg.connect(url) as connection:
        if connection.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").rowcount:
            return
    options = ["--no-psqlrc", "--single-transaction", "--set", "ON_ERROR_STOP=1"]
    _run(postgres_program("psql"), *options, "--file", _cached("sql", _make_postgres_dump), url)


def _cached(suffix: str, make: Callable[[Path], None]) -> Path:
    sources = [ROOT / "constraints.txt", *sorted(ROOT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(each.name.encode() + each.read_bytes() for each in sources))
    file = CACHE / f"{digest.hexdigest()[:16]}.{suffix}"
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{suffix}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not file.exists():
            make(draft := CACHE / f"draft.{suffix}")
            draft.rename(file)
    return file


def _make_sqlite_file(file: Path) -> None:
    shutil.copy(_migrate(database_url="") / "faceup.sqlite3", file)


def _make_postgres_dump(file: Path) -> None:
    _migrate(url := stack.shared_servers()[0].new_database())
    _run(postgres_program("pg_dump"), "--no-owner", "--file", file, url)


def _migrate(database_url: str) -> Path:
    """Returns the data folder."""
    folder = stack.scratch_folder()
    storage = {"FACEUP_DATA_DIR": str(folder), "DATABASE_URL": database_url, "REDIS_URL": ""}
    _run(sys.executable, "-m", "django", "migrate", "--settings=config.settings", **storage)
    return folder


def _run(*command: str | Path, **environment: str) -> None:
    environment = {**os.environ, **environment}
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
