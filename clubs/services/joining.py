"""Joining a club, and admitting or declining requests."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from accounts.services import players
from clubs import limits, selectors
from clubs.models import Club, Membership, Role
from clubs.services import locks
from common import clock
from common.errors import Code, Refusal


@transaction.atomic
def join(player: Player, code: str) -> Membership:
    """Safe to repeat: an existing membership or request is returned unchanged."""
    players.lock(player.id)
    locks.club(selectors.club_with_code(code).id)
    club = selectors.club_with_code(code)  # it may have been replaced meanwhile
    own = club.memberships.filter(player=player).first()
    if own and own.role == Role.BANNED:
        raise Refusal(Code.FORBIDDEN, "This club's admins have banned you from it.")
    if own and (own.is_member or club.approval):
        return own
    if own is None:
        require_room_for_a_club(player)
    counted = selectors.headcount(club.id)
    if counted.size >= limits.MOST_MEMBERS:
        raise _full()
    if club.approval and counted.waiting >= limits.MOST_WAITING:
        raise Refusal(
            Code.LIMIT_REACHED,
            f"{limits.MOST_WAITING} people are already waiting to join this club. "
            "Try again once its admins have answered them.",
        )
    own = own or Membership(club=club, player=player)
    own.role, own.since = Role.PENDING if club.approval else Role.MEMBER, clock.now()
    own.save()
    return own


@transaction.atomic
def admit(admin: Player, club_id: str, player_ids: Collection[str]) -> None:
    """Admits all of them, or none. Requests that are no longer pending are skipped."""
    locks.club(club_id)
    club = selectors.admin_of(admin, club_id).club
    waiting = _waiting(club).filter(player__in=player_ids)
    if waiting.count() > (room := _room_in(club)):
        raise _full(room)
    waiting.update(role=Role.MEMBER, since=clock.now())


@transaction.atomic
def decline(admin: Player, club_id: str, player_ids: Collection[str]) -> None:
    """Any whom another admin has admitted meanwhile stay in."""
    locks.club(club_id)
    _waiting(selectors.admin_of(admin, club_id).club).filter(player__in=player_ids).delete()


def admit_while_there_is_room(club: Club) -> None:
    """The caller has locked the club."""
    first = list(_waiting(club).values_list("pk", flat=True)[: _room_in(club)])
    club.memberships.filter(pk__in=first).update(role=Role.MEMBER, since=clock.now())


def require_room_for_a_club(player: Player) -> None:
    """The caller has locked the player."""
    if selectors.joined_or_asked(player).count() >= limits.MOST_CLUBS:
        raise Refusal(
            Code.LIMIT_REACHED,
            f"A player has at most {limits.MOST_CLUBS} clubs, counting requests to join. "
            "Leave one first.",
        )


def _waiting(club: Club) -> QuerySet[Membership]:
    return club.memberships.filter(role=Role.PENDING).order_by("since", "pk")


def _room_in(club: Club) -> int:
    return max(0, limits.MOST_MEMBERS - selectors.headcount(club.id).size)


def _full(room: int = 0) -> Refusal:
    message = f"This club is full: a club has at most {limits.MOST_MEMBERS:,} members."
    if room:
        message = (
            f"This club has room for only {room} more: "
            f"a club has at most {limits.MOST_MEMBERS:,} members."
        )
    return Refusal(Code.LIMIT_REACHED, message)
