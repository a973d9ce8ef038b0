"""Querysets that are turned into SQL once, since one costs far more to build than to run."""

from collections.abc import Callable
from typing import Any, Generic, ParamSpec

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, Value

from common.rows import fetch, instances

Values = ParamSpec("Values")


class _Slot(Expression):
    """Stands in for a value, and is found again among the statement's parameters."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", (self,)


class Prepared(Generic[Values]):
    """Decorates a function that makes a queryset from text, numbers, dates and times.

    The function runs once, on stand-ins. It may only hand them to lookups, and must depend on
    nothing else that changes.
    """

    def __init__(self, build: Callable[Values, QuerySet[Any, Any]]) -> None:
        self._build: Callable[..., QuerySet[Any, Any]] = build
        self._compiled: tuple[Any, str, tuple[Any, ...]] | None = None

    def rows(self, *values: Values.args, **_: Values.kwargs) -> list[Any]:
        """For a `values_list`, with no JSON in it. On SQLite, its times come with no zone."""
        _model, sql, parameters = self._statement(values)
        return fetch(sql, parameters)

    def objects(self, *values: Values.args, **_: Values.kwargs) -> list[Any]:
        """Whole instances, with nothing deferred, annotated or joined."""
        model, sql, parameters = self._statement(values)
        return instances(model, fetch(sql, parameters))

    def _statement(self, values: tuple[Any, ...]) -> tuple[Any, str, list[Any]]:
        if self._compiled is None:
            built = self._build(*(_Slot(place, value) for place, value in enumerate(values)))
            self._compiled = built.model, *built.query.sql_with_params()
        model, sql, parameters = self._compiled
        database = connections[DEFAULT_DB_ALIAS]
        filled = [
            each.output_field.get_db_prep_value(values[each.place], database)
            if isinstance(each, _Slot)
            else each
            for each in parameters
        ]
        return model, sql, filled
