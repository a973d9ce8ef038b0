"""Whether the database can be reached and has this version's tables, and giving it them."""

from collections.abc import Iterable

from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

_MIGRATION_LOCK = int.from_bytes(b"faceup:2")


def require_connection() -> None:
    """Connects past the pool, whose own error says only that it timed out."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]


def explain(error: DatabaseError) -> str:
    """What lies behind a failed query, in one line."""
    try:
        require_connection()
        if is_empty():
            return (
                f"{one_line(error)}. {connection.settings_dict['NAME']} holds no FaceUp site. "
                "Check FACEUP_DATA_DIR and DATABASE_URL, or run: faceup manage migrate"
            )
    except DatabaseError as cause:
        error = cause
    return one_line(error)


def is_empty() -> bool:
    return not MigrationRecorder(connection).has_table()


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def unknown_migration(applied: Iterable[tuple[str, str]]) -> str | None:
    """The name of one that only a later version has."""
    unknown = set(applied) - set(MigrationLoader(None).disk_migrations)
    return ".".join(min(unknown)) if unknown else None


def migrate() -> None:
    """Of several servers that start at once, one migrates while the others wait."""
    if connection.vendor != "postgresql":
        call_command("migrate", verbosity=0, interactive=False)
        return
    # The lock ends with its transaction. A session's would be left behind in a pooler.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        # A table cannot be altered while checks on an earlier migration's rows are pending.
        executor = MigrationExecutor(connection, lambda *_: connection.check_constraints())
        executor.loader.check_consistent_history(connection)
        if plan := executor.migration_plan(leaves := executor.loader.graph.leaf_nodes()):
            executor.migrate(leaves, plan)
        call_command("migrate", verbosity=0, interactive=False)  # for its signals


def one_line(error: Exception) -> str:
    return " ".join(str(error).split())
