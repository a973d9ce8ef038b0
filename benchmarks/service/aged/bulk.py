"""Writes rows far faster than the ORM does. A column that is left out takes its model's default."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.models import DateField, DurationField, Field, JSONField, Model


class Loader:
    def __init__(self) -> None:
        self._rows = defaultdict[type[Model], list[dict[str, Any]]](list)

    def add(self, model: type[Model], **columns: Any) -> dict[str, Any]:
        """The row can be changed until it is written."""
        self._rows[model].append(columns)
        return columns

    def add_numbered(self, model: type[Model], **columns: Any) -> dict[str, Any]:
        return self.add(model, id=len(self._rows[model]) + 1, **columns)

    def write(self) -> None:
        for model, rows in self._rows.items():
            left_to_the_database = None if "id" in rows[0] else model._meta.auto_field
            stored = [field for field in model._meta.concrete_fields if not field.generated]
            fields = [field for field in stored if field is not left_to_the_database]
            columns = [_column(field, rows) for field in fields]
            insert(model, [field.column for field in fields], zip(*columns, strict=True))
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(self._rows)):
                cursor.execute(statement)


def insert(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    target = f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)
        else:
            cursor.execute("SET LOCAL session_replication_role = replica")  # no foreign key checks
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def stored_time(moment: Any) -> str:
    return str(moment).removesuffix("+00:00")


def _column(field: Field, rows: list[dict[str, Any]]) -> list[Any]:
    name = field.attname
    if name not in rows[0] and field.unique and field.has_default():
        return [field.get_default() for _ in rows]
    default = field.get_default()
    values = [row.get(name, default) for row in rows]
    if isinstance(field, JSONField):
        return _converted(values, json.dumps)
    if isinstance(field, DurationField):
        return [field.get_db_prep_save(value, connection) for value in values]
    return _converted(values, stored_time) if isinstance(field, DateField) else values


def _converted(values: list[Any], convert: Callable[[Any], str]) -> list[str | None]:
    """Many rows share one object, which is converted once."""
    distinct = {id(value): value for value in values if value is not None}
    texts = {key: convert(value) for key, value in distinct.items()}
    return [texts.get(id(value)) for value in values]
