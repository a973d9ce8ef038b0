"""Measures work by counting it, so that no test depends on the machine's speed."""

from django.db import connection


def steps_of(work):
    """SQLite's instructions, which grow with the rows that a query passes over."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)
