"""Locks are taken in this order: player, club, tournament, entrant, attempt."""

from common.rows import row_where
from tournaments.models import Entrant, Tournament
from tournaments.selectors import no_such_tournament


def alone(tournament_id: str) -> Tournament:
    """For changing it. Waits for whoever shares it, and keeps them out."""
    locked = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
    if locked is None:
        raise no_such_tournament()
    return locked


def shared(tournament_id: str) -> Tournament:
    """Keeps its terms as they are, yet lets a crowd start together."""
    if locked := row_where(Tournament, "id = %s", [tournament_id], lock="SHARE"):
        return locked
    raise no_such_tournament()


def entrant(tournament: Tournament, player_id: str) -> Entrant | None:
    condition, values = "tournament_id = %s AND player_id = %s", [tournament.id, player_id]
    return row_where(Entrant, condition, values, lock="NO KEY UPDATE")
