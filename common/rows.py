"""Reads in SQL, for the paths that a crowd takes: a queryset costs more to build than to run."""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, Literal, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Row = TypeVar("Row", bound=Model)
Lock = Literal["SHARE", "NO KEY UPDATE"]


def fetch(sql: str, values: Sequence[Any]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def rows_where(
    model: type[Row], condition: str, values: Sequence[object], lock: Lock | None = None
) -> list[Row]:
    """SQLite needs no lock, since it runs one transaction at a time."""
    query, database = f"{_selection(model)} WHERE {condition}", connections[DEFAULT_DB_ALIAS]
    if lock and database.features.has_select_for_update:
        assert database.in_atomic_block, "a lock lasts only as long as its transaction"
        query += f" FOR {lock}"
    return instances(model, fetch(query, values))


def row_where(
    model: type[Row], condition: str, values: Sequence[object], lock: Lock | None = None
) -> Row | None:
    """For a condition that at most one row meets."""
    return next(iter(rows_where(model, condition, values, lock)), None)


def rows_with_ids(model: type[Row], ids: Collection[object]) -> list[Row]:
    """For a model with no floats or bytes, which SQLite's JSON would not keep."""
    if not ids:
        return []
    condition = f"id IN ({', '.join(['%s'] * len(ids))})"
    if connections[DEFAULT_DB_ALIAS].vendor != "sqlite":
        return rows_where(model, condition, [*ids])
    # As one row. After each, a thread waits for Python's lock behind any other that is busy.
    columns, _, table = _selection(model).removeprefix("SELECT ").partition(" FROM ")
    query = f"SELECT json_group_array(json_array({columns})) FROM {table} WHERE {condition}"
    return instances(model, json.loads(fetch(query, [*ids])[0][0]))


def instances(model: type[Row], rows: list[Any]) -> list[Row]:
    """From all of the model's columns, in their order. `raw()` works out how anew each time."""
    database, made = connections[DEFAULT_DB_ALIAS], []
    names, converters = _columns(model)
    for row in map(list, rows):
        for place, column, convert in converters:
            row[place] = convert(row[place], column, database)
        made.append(model.from_db(DEFAULT_DB_ALIAS, names, row))
    return made


@cache
def _selection(model: type[Model]) -> str:
    return str(model._default_manager.all().query)


@cache
def _columns(model: type[Model]) -> tuple[list[str], list[tuple[int, Any, Any]]]:
    database, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (place, column, convert)
        for place, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    return [field.attname for field in fields], converters
