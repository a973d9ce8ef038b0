import re
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from common.sqlite.write_lock import WriteLock

_WRITES = re.compile(r"\s*(BEGIN|INSERT|UPDATE|DELETE)\b")
_write_lock = WriteLock()


class DatabaseWrapper(base.DatabaseWrapper):
    """Only orders the writers. SQLite's own lock still keeps them apart, across processes too."""

    _holds_lock = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.execute_wrappers.append(self._execute_with_lock)

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._release_if_done()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._release_if_done()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release_if_done()

    def _execute_with_lock(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._holds_lock or not _WRITES.match(sql):
            return execute(sql, *rest)
        if not _write_lock.acquire(self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._holds_lock = True
        try:
            return execute(sql, *rest)
        finally:
            self._release_if_done()

    def _release_if_done(self) -> None:
        is_open = self.connection is not None and not self.closed_in_transaction
        if self._holds_lock and not (is_open and self.connection.in_transaction):
            self._holds_lock = False
            _write_lock.release()
