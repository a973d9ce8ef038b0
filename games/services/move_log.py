"""Writes attempts' new totals with their log entries, where nobody got there first."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from games.models import Attempt, LogEntry, Status


class NewEntry(NamedTuple):
    """A LogEntry's own columns."""

    version: int
    action: str
    at: datetime
    origin: int | None
    previous: int


class Change(NamedTuple):
    attempt: Attempt  # as it was read
    totals: dict[str, Any]
    entries: Sequence[NewEntry] = ()


_TOTALS = ("board", "version", "head", "moves", "undos", "status", "ended_at", "awaits_tally")
_ENTRY_COLUMNS = ", ".join(NewEntry._fields)
# One round trip, where the ORM takes four for each attempt. SQLite cannot write inside a WITH.
_POSTGRESQL = f"""
    WITH wanted AS (
        SELECT was, log, new.*
        FROM json_to_recordset(%s) AS change (was int, totals json, log json),
            json_populate_record(NULL::games_attempt, totals) AS new
    ), held AS (
        SELECT wanted.* FROM games_attempt AS old JOIN wanted USING (id, player_id)
        WHERE id = ANY(%s) AND old.version = was AND old.status = '{Status.PLAYING}'
        FOR NO KEY UPDATE OF old {{waiting}}
    ), changed AS (
        UPDATE games_attempt AS old SET {", ".join(f"{name} = held.{name}" for name in _TOTALS)}
        FROM held WHERE old.id = held.id AND old.id = ANY(%s)
    ), logged AS (
        INSERT INTO games_logentry (attempt_id, {_ENTRY_COLUMNS})
        SELECT id, {", ".join(f"entry.{name}" for name in NewEntry._fields)}
        FROM held, json_populate_recordset(NULL::games_logentry, log) AS entry
    )
    SELECT id FROM held"""


def store(changes: Sequence[Change]) -> list[Change]:
    """Returns those that were written. One whose attempt has changed since it was read is not.

    Nor, among several, is one whose row is locked: waiting would hold up the rest, or deadlock.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        with transaction.atomic():
            return [change for change in changes if _store_by_orm(change)]
    statement = _POSTGRESQL.format(waiting="SKIP LOCKED" if len(changes) > 1 else "")
    ids = [change.attempt.id for change in changes]
    with database.cursor() as cursor:
        cursor.execute(statement, (json.dumps([*map(_as_json, changes)], default=str), ids, ids))
        written = {pk for (pk,) in cursor.fetchall()}
    return [change for change in changes if change.attempt.id in written]


def _as_json(change: Change) -> dict[str, Any]:
    as_read = {name: getattr(change.attempt, name) for name in ("id", "player_id", *_TOTALS)}
    return {
        "was": change.attempt.version,
        "totals": as_read | change.totals,
        "log": [entry._asdict() for entry in change.entries],
    }


def _store_by_orm(change: Change) -> bool:
    attempt, totals, entries = change
    unchanged = Attempt.objects.filter(
        pk=attempt.pk, player=attempt.player_id, version=attempt.version, status=Status.PLAYING
    )
    if not unchanged.update(**totals):
        return False
    LogEntry.objects.bulk_create(LogEntry(attempt=attempt, **entry._asdict()) for entry in entries)
    return True
