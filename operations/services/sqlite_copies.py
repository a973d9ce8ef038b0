"""SQLite's online backup. Copying the file would miss what is still in its write-ahead log."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection


def dump(file: Path) -> None:
    _copy(connection.settings_dict["NAME"], file)


def load(file: Path) -> None:
    connection.close()
    _copy(file, connection.settings_dict["NAME"])


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
