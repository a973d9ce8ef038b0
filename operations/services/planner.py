"""Keeps the statistics by which the database chooses its indexes."""

from django.db import connection, transaction

# ANALYZE samples this many rows of each index, which keeps its write lock short on a large site.
_ROWS_SAMPLED = 1_000


def refresh_statistics() -> None:
    """PostgreSQL does this by itself."""
    if connection.vendor == "sqlite":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"PRAGMA analysis_limit = {_ROWS_SAMPLED}")
            # Only a change of schema makes the other open connections read the new statistics.
            cursor.execute("DROP TABLE IF EXISTS sqlite_stat1")
            cursor.execute("ANALYZE")
