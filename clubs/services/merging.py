"""Moves a guest's memberships to the account that they sign in to."""

from accounts.models import Player
from clubs.models import Membership, Role
from clubs.services import departures

# Of two roles in one club, the earlier here is kept. A ban is on the person, under either name.
_PRECEDENCE = (Role.OWNER, Role.BANNED, Role.ADMIN, Role.MEMBER, Role.PENDING)


def merge_guest(guest: Player, account: Player) -> None:
    """Inside the merge's transaction, with all their clubs locked. MOST_CLUBS does not apply."""
    owns = {each.club_id: each for each in account.memberships.all()}
    for guests in guest.memberships.order_by("club"):
        if own := owns.get(guests.club_id):
            _merge_pair(guests, own)
    guest.memberships.update(player=account)


def _merge_pair(guests: Membership, own: Membership) -> None:
    both = (guests, own)
    role = next(role for role in _PRECEDENCE if role in (guests.role, own.role))
    if role == Role.BANNED:
        for each in both:
            if each.role != role:
                departures.ban(each)
    # If only the guest was a member, keep their row, so that their calendar address still works.
    kept, dropped = both if guests.is_member and not own.is_member else both[::-1]
    dropped.delete()
    kept.since = min(each.since for each in both if each.is_member == kept.is_member)
    kept.role = role
    kept.save(update_fields=["role", "since"])
