"""SQLite's online backup. Copying the file would miss what is still in its write-ahead log."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection


def dump(file: Path) -> None:
    # The copy is temporary, and flushing it to disk would delay every move's commit.
    _copy(connection.settings_dict["NAME"], file, synchronous="OFF")


def load(file: Path) -> None:
    connection.close()
    _copy(file, connection.settings_dict["NAME"], synchronous="FULL")


def _copy(source: Path, target: Path, *, synchronous: str) -> None:
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        writer.execute(f"PRAGMA synchronous={synchronous}")
        reader.backup(writer)
