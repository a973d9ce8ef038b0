"""For the few reads on a move's path, where building a queryset costs more than running it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.db.models.expressions import Col


class RowReader:
    """Selects every field of these models. `source` is the SQL after FROM."""

    def __init__(self, *models: type[Model], source: str) -> None:
        self.models, self.source = models, source

    def read(self, *parameters: str | int) -> list[list[Any]]:
        """For each row, one instance of each model."""
        database = connections[DEFAULT_DB_ALIAS]
        with database.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            return [self._instances(list(row), database) for row in cursor.fetchall()]

    def _instances(self, row: list[Any], database: BaseDatabaseWrapper) -> list[Any]:
        instances = []
        for place, column, convert in self._converters:
            row[place] = convert(row[place], column, database)
        for model in self.models:
            width = len(model._meta.concrete_fields)
            instances.append(model.from_db(DEFAULT_DB_ALIAS, (), row[:width]))
            del row[:width]
        return instances

    @cached_property
    def _columns(self) -> list[Col]:
        metas = [model._meta for model in self.models]
        return [field.get_col(meta.db_table) for meta in metas for field in meta.concrete_fields]

    @cached_property
    def _sql(self) -> str:
        names = ", ".join(f'{column.alias}."{column.target.column}"' for column in self._columns)
        return f"SELECT {names} FROM {self.source}"

    @cached_property
    def _converters(self) -> list[tuple[int, Col, Callable[..., Any]]]:
        database = connections[DEFAULT_DB_ALIAS]
        return [
            (place, column, convert)
            for place, column in enumerate(self._columns)
            for convert in (
                *database.ops.get_db_converters(column),
                *column.get_db_converters(database),
            )
        ]
