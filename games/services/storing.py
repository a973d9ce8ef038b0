"""Writes an attempt's new totals and its log entries together, if nobody got there first."""

import json
from collections.abc import Sequence
from datetime import datetime
from functools import cache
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


def store(attempt: Attempt, changes: dict[str, Any], entries: Sequence[NewEntry]) -> bool:
    """False, with nothing written, if the attempt has changed since it was read."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        totals = json.dumps(changes, default=str)
        log = json.dumps([entry._asdict() for entry in entries], default=str)
        with database.cursor() as cursor:
            guard = attempt.pk, attempt.player_id, attempt.version
            cursor.execute(_one_statement(*changes), (totals, *guard, log))
            return bool(cursor.fetchone())
    with transaction.atomic():
        unchanged = Attempt.objects.filter(
            pk=attempt.pk, player=attempt.player_id, version=attempt.version, status=Status.PLAYING
        )
        if not unchanged.update(**changes):
            return False
        LogEntry.objects.bulk_create(LogEntry(attempt=attempt, **e._asdict()) for e in entries)
    return True


@cache
def _one_statement(*fields: str) -> str:
    """One round trip where the transaction above takes four. SQLite cannot write in a WITH."""
    totals, log = ", ".join(fields), ", ".join(NewEntry._fields)
    return f"""
        WITH changed AS (
            UPDATE games_attempt
            SET ({totals}) = (SELECT {totals} FROM json_populate_record(NULL::games_attempt, %s))
            WHERE id = %s AND player_id = %s AND version = %s AND status = '{Status.PLAYING}'
            RETURNING id
        ), logged AS (
            INSERT INTO games_logentry (attempt_id, {log})
            SELECT id, {log} FROM changed, json_populate_recordset(NULL::games_logentry, %s)
        )
        SELECT 1 FROM changed"""
