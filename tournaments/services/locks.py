"""Locks are taken in this order: player, club, season, tournament, entrant, attempt.

Several of one kind are taken together, in the order of their keys.
"""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from clubs.selectors import members
from clubs.services import locks as club_locks
from tournaments.models import Entrant, Season, Tournament
from tournaments.selectors import among, no_such_tournament


def season(asked: Season) -> Season | None:
    """Locks it and its club, and reads it afresh. None if it has been deleted."""
    if asked.club_id:
        club_locks.club(asked.club_id)
    return Season.objects.select_for_update(no_key=True).filter(pk=asked.pk).first()


def season_of(tournament: Tournament) -> Season | None:
    """Locks its club, under which alone it gains or loses a season, and then any season."""
    if tournament.club_id:
        club_locks.club(tournament.club_id)
    seasons = Season.objects.select_for_update(no_key=True, of=["self"])
    return seasons.filter(rounds=tournament).first()


def exclusive(tournament_id: str) -> Tournament:
    """Locks a tournament in order to change it. Waits for holders of the shared lock."""
    locked = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
    if locked is None:
        raise no_such_tournament()
    return locked


def shared(tournament_id: str) -> Tournament:
    """Stops a tournament from changing, while many entrants can start games at once."""
    # The ORM has no FOR SHARE. SQLite needs none, since it runs one transaction at a time.
    lock = "FOR SHARE" if connection.features.has_select_for_update else ""
    query = f"SELECT * FROM tournaments_tournament WHERE id = %s {lock}"
    if locked := list(Tournament.objects.raw(query, [tournament_id])):
        return locked[0]
    raise no_such_tournament()


def entrant(tournament: Tournament, player_id: str) -> Entrant | None:
    entrants = Entrant.objects.select_for_update(no_key=True)
    return entrants.filter(tournament=tournament, player=player_id).first()


def all_of(rows: QuerySet[Tournament] | QuerySet[Entrant]) -> list[Any]:
    """Locks each row exclusively, and returns their keys."""
    locked = rows.select_for_update(no_key=True, of=["self"]).order_by("pk")
    return list(locked.values_list("pk", flat=True))


def all_of_players(player_ids: Collection[str]) -> None:
    """Locks all that deleting or merging these players may change. Their clubs are locked."""
    entries = Entrant.objects.filter(player__in=player_ids)
    clubs = members().filter(player__in=player_ids).values("club")
    all_of(
        among(
            entries.values("tournament"),
            Tournament.objects.filter(creator__in=player_ids).values("pk"),
            Tournament.objects.filter(is_closed=False, club__in=clubs).values("pk"),
        )
    )
    all_of(entries)
