"""Keeps the statistics by which the database chooses its indexes."""

from django.db import connection, transaction

# Of each index, so that the write lock is held as briefly on an old site as on a new one.
_ROWS_SAMPLED = 1_000


def refresh_statistics() -> None:
    """PostgreSQL does this by itself."""
    if connection.vendor == "sqlite":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"PRAGMA analysis_limit = {_ROWS_SAMPLED}")
            # Only a change of schema makes the other open connections read the new statistics.
            cursor.execute("DROP TABLE IF EXISTS sqlite_stat1")
            cursor.execute("ANALYZE")
