"""Leaving a club, or being removed from it. A club always keeps an owner."""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from accounts.services import players
from clubs import selectors
from clubs.models import Club, Membership, Role
from clubs.services import locks, organising
from clubs.signals import membership_ended
from common import clock
from common.errors import Code, Refusal


@transaction.atomic
def leave(player: Player, club_id: str) -> None:
    """Leaves the club, or withdraws a request to join it. A ban stays."""
    depart(_locked_membership(player, club_id))


@transaction.atomic
def leave_as_confirmed(
    player: Player, club_id: str, *, as_owner: bool, heir_id: str | None = None
) -> None:
    """Leaves only if the effect is still what the player's page said that it would be.

    A member who has since become the owner would otherwise give the club away, or delete it.
    """
    own = _locked_membership(player, club_id)
    heir = selectors.heir_of(club_id) if own.is_owner else None
    if (own.is_owner, heir.player_id if heir else None) != (as_owner, heir_id):
        raise Refusal(
            Code.INVALID_REQUEST,
            "You have not left, because the club's owner or members changed while that page was "
            "open. Open Settings to see what leaving would do now.",
        )
    depart(own)


def _locked_membership(player: Player, club_id: str) -> Membership:
    players.lock(player.id)
    locks.club(club_id)
    own = selectors.joined_or_asked(player).filter(club=club_id).first()
    if own is None:
        raise selectors.no_such_club()
    return own


def depart(membership: Membership) -> None:
    """Deletes a membership. The caller has locked its player and its club."""
    membership.delete()
    if membership.is_member:
        _announce_end(membership, membership.since)
    if membership.is_owner:
        _transfer_ownership(membership.club)


def ban(membership: Membership) -> None:
    """Bans anyone but the owner, with the player and the club locked."""
    was_member, since = membership.is_member, membership.since
    membership.role, membership.since = Role.BANNED, clock.now()
    membership.save(update_fields=["role", "since"])
    if was_member:
        _announce_end(membership, since)


def _announce_end(membership: Membership, since: datetime) -> None:
    membership_ended.send(Club, club=membership.club, player=membership.player, since=since)


def remove_players(leaving: list[Player]) -> None:
    """For players being deleted, whose clubs are locked. None of them becomes an owner."""
    theirs = Membership.objects.filter(player__in=leaving)
    owned = [each.club for each in theirs.filter(role=Role.OWNER).select_related("club")]
    theirs.delete()
    for club in owned:
        _transfer_ownership(club)


def _transfer_ownership(club: Club) -> None:
    if heir := selectors.heir_of(club.id):
        heir.role = Role.OWNER
        heir.save(update_fields=["role"])
    else:
        organising.close(club)
