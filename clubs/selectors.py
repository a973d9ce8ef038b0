"""Reads of clubs and their members."""

from django.db.models import QuerySet

from accounts.models import Player
from clubs.models import MEMBER_ROLES, Membership
from common.errors import Code, Refusal


def members() -> QuerySet[Membership]:
    """Of every club: those who are in, and so may see what it holds."""
    return Membership.objects.filter(role__in=MEMBER_ROLES)


def membership_of(player: Player | None, club_id: str) -> Membership:
    """To anyone who is not in it, a club does not exist."""
    found = player and members().filter(player=player, club=club_id).select_related("club").first()
    if not found:
        raise Refusal(Code.NOT_FOUND, "You are in no club with this id.")
    return found
