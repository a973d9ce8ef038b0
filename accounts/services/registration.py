"""Optional accounts: a name, a password, and a recovery code in place of e-mail."""

import secrets

from django.contrib.auth import authenticate, password_validation
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Player
from accounts.names import clean_name, name_key
from accounts.services import players
from accounts.services.tokens import digest
from accounts.signals import guest_joining
from common.errors import invalid
from common.ids import new_id


@transaction.atomic
def register(guest: Player | None, name: str, password: str) -> tuple[Player, str]:
    """Returns the player, who keeps the guest's history, and their recovery code."""
    if guest is None:
        player = players.create_player(name, bot=False)
    else:
        player = players.lock(guest.id)
        if player.is_registered:
            raise invalid("name", "You already have an account.")
        players.rename(player, name)
    return player, set_password(player, password)


def set_password(player: Player, password: str) -> str:
    """Signs the player out elsewhere, and returns a recovery code that replaces the last."""
    try:
        password_validation.validate_password(password, player)
    except ValidationError as error:
        raise invalid("password", error.messages[0]) from None
    code = new_id()
    player.set_password(password)
    player.recovery_digest = digest(code)
    player.save(update_fields=["password", "recovery_digest"])
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4)).upper()


def check_password(name: str, password: str) -> Player:
    player = authenticate(username=clean_name(name), password=password)
    if player is None:
        raise invalid("password", "That name and password do not match.")
    return player


@transaction.atomic
def recover(name: str, code: str, password: str) -> tuple[Player, str]:
    player = Player.objects.select_for_update().filter(name_key=name_key(clean_name(name))).first()
    # Codes are base 32, which has no 0, 1 or 8: those are misread letters.
    typed = "".join(filter(str.isalnum, code)).lower().translate(str.maketrans("018", "oib"))
    if player is None or not secrets.compare_digest(player.recovery_digest, digest(typed)):
        raise invalid("code", "That name and recovery code do not match.")
    return player, set_password(player, password)


@transaction.atomic
def absorb_guest(guest: Player, account: Player) -> None:
    """Moves a guest's games into the account that they have just signed in to."""
    locked = Player.objects.select_for_update().filter(pk__in=[guest.id, account.id])
    if guest in locked.order_by("pk"):
        guest_joining.send(Player, guest=guest, account=account)
        guest.delete()
