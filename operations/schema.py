"""Whether the database can be reached and has this version's tables, and giving it them."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

_MIGRATION_LOCK = int.from_bytes(b"faceup")


def require_connection() -> None:
    """Connects past the pool, whose own error says only that it timed out."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    """Of several servers that start at once, one migrates while the others wait."""
    _advisory("pg_advisory_lock")
    try:
        call_command("migrate", verbosity=0, interactive=False)
    finally:
        _advisory("pg_advisory_unlock")


def _advisory(function: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [_MIGRATION_LOCK])
