"""Promoting, removing and banning members."""

from django.db import transaction

from accounts.models import Player
from clubs import selectors
from clubs.models import Membership, Role
from clubs.services import departures, joining, locks
from common.errors import Code, Refusal, invalid


@transaction.atomic
def assign(admin: Player, club_id: str, player_id: str, role: Role) -> Membership:
    """Admits, promotes or demotes. An owner who makes another the owner becomes an admin."""
    own, other = _lock_both(admin, club_id, player_id)
    if other.role == Role.BANNED:
        raise _no_such_member()
    if other.role == role:
        return other
    if other == own and own.is_owner:
        raise invalid("role", "A club always has an owner. Make another member its owner first.")
    admits_or_steps_down = role == Role.MEMBER and (other == own or not other.is_member)
    if not (own.is_owner or admits_or_steps_down):
        raise Refusal(Code.FORBIDDEN, "Only the club's owner can change a member's role.")
    if not other.is_member:
        joining.admit(admin, club_id, [player_id])
        other.refresh_from_db()
    if role == Role.OWNER:
        own.role = Role.ADMIN
        own.save(update_fields=["role"])
    other.role = role
    other.save(update_fields=["role"])
    return other


@transaction.atomic
def remove(admin: Player, club_id: str, player_id: str) -> None:
    """Removes a member, or declines a request. They can ask again through the link."""
    own, other = _lock_both(admin, club_id, player_id)
    if other.role == Role.BANNED:
        raise _no_such_member()
    _require_outranks(own, other)
    departures.depart(other)


@transaction.atomic
def ban(admin: Player, club_id: str, player_id: str) -> Membership:
    own, other = _lock_both(admin, club_id, player_id)
    _require_outranks(own, other)
    if other.role != Role.BANNED:
        departures.ban(other)
    return other


@transaction.atomic
def lift_ban(admin: Player, club_id: str, player_id: str) -> None:
    """They are not put back in: the link lets them ask again."""
    locks.club(club_id)
    club = selectors.admin_of(admin, club_id).club
    if not club.memberships.filter(player=player_id, role=Role.BANNED).delete()[0]:
        raise Refusal(Code.NOT_FOUND, "This player is not banned from the club.")


def _lock_both(admin: Player, club_id: str, player_id: str) -> tuple[Membership, Membership]:
    selectors.admin_of(admin, club_id)  # first, so that only admins can take these locks
    locks.player(player_id)
    locks.club(club_id)
    own = selectors.admin_of(admin, club_id)
    other = own.club.memberships.filter(player=player_id).select_related("player").first()
    if other is None:
        raise _no_such_member()
    return own, other


def _require_outranks(own: Membership, other: Membership) -> None:
    if other.is_owner:
        raise Refusal(Code.FORBIDDEN, "The club's owner cannot be removed or banned.")
    if not own.outranks(other):
        raise Refusal(Code.FORBIDDEN, "Only the club's owner can remove or ban an admin.")


def _no_such_member() -> Refusal:
    return Refusal(Code.NOT_FOUND, "This player is not in the club, and has not asked to join.")
