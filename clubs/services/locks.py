"""Locks are taken in this order: player, club, season, tournament, entrant, attempt.

Every change to a club's memberships is made under the club's lock, so a role that is read after
taking it stays true.
"""

from collections.abc import Collection

from accounts.models import Player
from clubs.models import Club, Membership


def club(club_id: str) -> None:
    list(Club.objects.select_for_update(no_key=True).filter(pk=club_id))


def player(player_id: str) -> None:
    """Locks the player's row, if it exists. This waits for any game that they are starting."""
    list(Player.objects.select_for_update(no_key=True).filter(pk=player_id))


def clubs_of(player_ids: Collection[str]) -> None:
    joined = Membership.objects.filter(player__in=player_ids).values("club")
    list(Club.objects.filter(pk__in=joined).select_for_update(no_key=True).order_by("pk"))
