"""Locks are taken in this order: player, club, tournament, entrant, attempt."""

from django.db import connection

from tournaments.models import Tournament
from tournaments.selectors import no_such_tournament


def alone(tournament_id: str) -> Tournament:
    """For changing it. Waits for whoever shares it, and keeps them out."""
    locked = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
    if locked is None:
        raise no_such_tournament()
    return locked


def shared(tournament_id: str) -> Tournament:
    """Keeps its terms as they are, yet lets a crowd start together. The ORM has no such lock."""
    lock = " FOR SHARE" if connection.features.has_select_for_update else ""
    query = f"SELECT * FROM {Tournament._meta.db_table} WHERE id = %s{lock}"
    for locked in Tournament.objects.raw(query, [tournament_id]):
        return locked
    raise no_such_tournament()
