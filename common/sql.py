"""Plain SQL, for the few small queries on the busiest paths.

A queryset takes several times as long to build as such a query takes to run.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection


def select(query: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> list[Any]:
    """Its rows, as tuples. For times or JSON use a manager's `raw`, which converts them."""
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return list(cursor.fetchall())


def placeholders(values: Sequence[Any]) -> str:
    """For `IN (...)`, which needs at least one."""
    return ", ".join(["%s"] * len(values))
