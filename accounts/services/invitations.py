"""The way in to a site that is closed to strangers."""

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import Invitation, Player
from accounts.services import players
from common import clock
from common.errors import Code, Refusal


def require_open(code: str) -> None:
    if not _open(code).exists():
        raise _dead()


@transaction.atomic
def accept(code: str, name: str | None) -> Player:
    """A name that is refused uses nothing up."""
    if not _open(code).update(uses_left=F("uses_left") - 1):
        raise _dead()
    return players.create_player(name, bot=False, is_invited=True)


def _open(code: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(code=code, uses_left__gt=0, expires_at__gt=clock.now())


def _dead() -> Refusal:
    message = "This invitation is used up, or has run out. Ask whoever sent it for a new one."
    return Refusal(Code.NOT_FOUND, message).having({"sign_in_for": "/"})
