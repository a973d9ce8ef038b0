import re
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from common.sqlite.turns import Line

_WRITES = re.compile(r"\s*(BEGIN|INSERT|UPDATE|DELETE)\b")
_line = Line()


class DatabaseWrapper(base.DatabaseWrapper):
    """Only decides who goes next. SQLite's own lock still keeps writers apart, in any process."""

    _has_turn = False

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.execute_wrappers.append(self._in_turn)

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._pass_on_if_done()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._pass_on_if_done()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._pass_on_if_done()

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self._has_turn or not _WRITES.match(sql):
            return execute(sql, *rest)
        if not _line.take_turn(self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._has_turn = True
        try:
            return execute(sql, *rest)
        finally:
            self._pass_on_if_done()

    def _pass_on_if_done(self) -> None:
        is_open = self.connection is not None and not self.closed_in_transaction
        if self._has_turn and not (is_open and self.connection.in_transaction):
            self._has_turn = False
            _line.pass_on()
