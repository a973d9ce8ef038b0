"""Reads in SQL, for the paths that a crowd takes: a queryset costs more to build than to run."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from django.db import connection
from django.db.models import Model

Row = TypeVar("Row", bound=Model)
Lock = Literal["SHARE", "NO KEY UPDATE"]


def rows_where(
    model: type[Row], condition: str, values: Sequence[object], lock: Lock | None = None
) -> list[Row]:
    """SQLite needs no lock, since it runs one transaction at a time."""
    query = f"SELECT * FROM {model._meta.db_table} WHERE {condition}"
    if lock and connection.features.has_select_for_update:
        assert connection.in_atomic_block, "a lock lasts only as long as its transaction"
        query += f" FOR {lock}"
    return list(model._default_manager.raw(query, list(values)))


def row_where(
    model: type[Row], condition: str, values: Sequence[object], lock: Lock | None = None
) -> Row | None:
    """For a condition that at most one row meets."""
    return next(iter(rows_where(model, condition, values, lock)), None)
