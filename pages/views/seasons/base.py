"""What the pages of a season share."""

from django.http import HttpRequest

from accounts.authentication import viewer
from common.errors import Code, Refusal
from tournaments.models import Season
from tournaments.services import seasons

_NOT_FOUND = (
    "There is no season here that you can see. A club's seasons are for its members: "
    "ask whoever sent you this link for the club's invitation, or sign in if you have joined."
)


def own_season(request: HttpRequest, season_id: str) -> Season:
    """Like `seasons.up_to_date`, with a refusal that tells a person what to do."""
    try:
        return seasons.up_to_date(viewer(request), season_id)
    except Refusal as refusal:
        if refusal.code is not Code.NOT_FOUND:
            raise
        raise Refusal(Code.NOT_FOUND, _NOT_FOUND).having({"sign_in_for": request.path}) from None
