"""Creating a club, changing it, and deleting it."""

from typing import TypedDict, Unpack

from django.db import transaction

from accounts.models import Player
from accounts.name_rules import is_change, new_title
from accounts.services import players
from clubs import selectors
from clubs.models import Club, Membership, Role
from clubs.services import joining, locks
from clubs.signals import club_closing
from common.errors import Code, Refusal
from common.ids import new_id
from games.offer import require_offered


@transaction.atomic
def create(owner: Player, name: str, *, approval: bool = True) -> Membership:
    name = _new_name(owner, name)
    joining.require_room_for_a_club(players.lock(owner.id))
    club = Club.objects.create(name=name, approval=approval)
    return club.memberships.create(player=owner, role=Role.OWNER)


class Changes(TypedDict, total=False):
    name: str
    approval: bool
    game: str | None


@transaction.atomic
def change(admin: Player, club_id: str, **changes: Unpack[Changes]) -> Membership:
    locks.club(club_id)
    own = selectors.admin_of(admin, club_id)
    if "name" in changes and is_change(own.club, changes["name"]):
        own.club.name = _new_name(admin, changes["name"], except_club=club_id)
    game = changes.get("game", own.club.game)
    if game and game != own.club.game:
        require_offered(game)
    own.club.game, own.club.approval = game, changes.get("approval", own.club.approval)
    own.club.save(update_fields=["name", "approval", "game"])
    if changes.get("approval") is False:
        joining.admit_while_there_is_room(own.club)
    return own


@transaction.atomic
def replace_code(admin: Player, club_id: str) -> Membership:
    """The old link stops working. Members, and those who wait, are not affected."""
    locks.club(club_id)
    own = selectors.admin_of(admin, club_id)
    own.club.code = new_id()
    own.club.save(update_fields=["code"])
    return own


@transaction.atomic
def delete(owner: Player, club_id: str) -> None:
    locks.club(club_id)
    own = selectors.membership_of(owner, club_id)
    if not own.is_owner:
        raise Refusal(Code.FORBIDDEN, "Only the club's owner can delete it.")
    close(own.club)


def close(club: Club) -> None:
    """Marks a locked club as deleted. A worker deletes its history later."""
    club_closing.send(Club, club=club)
    club.memberships.all().delete()
    club.is_deleted = True
    club.save(update_fields=["is_deleted"])


def _new_name(player: Player, typed: str, except_club: str | None = None) -> str:
    """Checked only against the player's own clubs, since others' names are private."""
    own = selectors.joined_or_asked(player).exclude(club=except_club)
    return new_title(typed, beside=own.values_list("club__name", flat=True))
