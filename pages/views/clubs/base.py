"""What the pages of a club share."""

from django.http import HttpRequest

from accounts.authentication import viewer
from clubs import selectors
from clubs.models import Membership
from common.errors import Code, Refusal


def own_membership(request: HttpRequest, club_id: str) -> Membership:
    """Like `selectors.membership_of`, with a refusal that tells a person what to do."""
    player = viewer(request)
    try:
        return selectors.membership_of(player, club_id)
    except Refusal:
        message = "A club's pages are for its members. To join, ask an admin for its invitation."
        way_in = {} if player and player.is_registered else {"sign_in_for": request.path}
        raise Refusal(Code.NOT_FOUND, message).having(way_in) from None
