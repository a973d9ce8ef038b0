"""When the site is busy, a tournament's entrants come before its readers.

A request is queued before anyone knows whose it is, so each process caches entrants' priorities
by their cookie or token.
"""

from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

from django.core.cache import caches

from accounts.credentials import credential_in
from common import clock
from common.http.priorities import Priority
from tournaments.replies import TournamentJson

# Time enough to see how it ended.
_AFTER_THE_END = timedelta(minutes=10)


def priority_of_visitor(scope: Any, id: str) -> Priority:
    return Priority(caches["local"].get(_key(credential_in(scope), id), Priority.PAGES))


def priority_of_table_page(scope: Any, id: str) -> Priority:
    return Priority(caches["local"].get(_key(credential_in(scope), id), Priority.NEW_GAMES))


def note_entrant(credential: str, tournament_id: str, end: datetime, *, has_played: bool) -> None:
    priority = Priority.PLAY if has_played else Priority.NEW_GAMES
    if (lasts_s := (end + _AFTER_THE_END - clock.now()).total_seconds()) > 0:
        caches["local"].set(_key(credential, tournament_id), priority.value, lasts_s)


def note_reader(credential: str, shown: TournamentJson) -> None:
    if (entry := shown["entry"]) and entry["status"] == "entered":
        end = datetime.fromisoformat(shown["ends_at"])
        note_entrant(credential, shown["id"], end, has_played=entry["started"] > 0)


def _key(credential: str, tournament_id: str) -> str:
    return f"entrant.{tournament_id}.{sha256(credential.encode()).hexdigest()}"
