"""Optional accounts: a name, a password, and a recovery code in place of e-mail."""

import secrets

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Player
from accounts.services import erasure, players
from accounts.services.tokens import digest
from accounts.signals import guest_merging, players_locked
from accounts.text import as_it_looks
from common.errors import Code, Refusal, invalid
from common.ids import new_id

_MAX_CODE_LENGTH = 200


def register(guest: Player | None, name: str, password: str) -> tuple[Player, str]:
    """Returns the player, who keeps the guest's history, and their recovery code."""
    hashed = _hash(password)
    with transaction.atomic():
        if guest is None:
            player = players.create_player(name, bot=False)
        else:
            player = players.lock(guest.id)
            if player.is_registered:
                raise invalid("name", "You already have an account.")
            players.rename(player, name)
        return player, _store_password(player, hashed)


def set_password(player: Player, password: str) -> str:
    """Ends every sign-in, and returns a recovery code that replaces the last."""
    return _store_password(player, _hash(password))


def _hash(password: str) -> str:
    """Slow by design, so never under a lock: on SQLite every move would wait for it."""
    try:
        password_validation.validate_password(as_it_looks(password))
    except ValidationError as error:
        raise invalid("password", error.messages[0]) from None
    return make_password(as_it_looks(password))


@transaction.atomic
def _store_password(player: Player, hashed: str) -> str:
    """Returns the new recovery code that goes with it."""
    players.lock_signed_in(player)
    code = new_id()
    player.password, player.recovery_digest = hashed, digest(code)
    player.has_unsaved_code = True
    player.save(update_fields=["password", "recovery_digest", "has_unsaved_code"])
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4)).upper()


def is_recovery_code(player: Player, code: str) -> bool:
    # Codes are base 32, which has no 0, 1 or 8: those are misread letters.
    typed = "".join(filter(str.isalnum, as_it_looks(code[:_MAX_CODE_LENGTH]))).lower()
    meant = typed.translate(str.maketrans("018", "oib"))
    return secrets.compare_digest(player.recovery_digest, digest(meant))


def mark_code_saved(player: Player, code: str) -> None:
    if is_recovery_code(player, code):
        current = Player.objects.filter(pk=player.pk, recovery_digest=player.recovery_digest)
        current.update(has_unsaved_code=False)


def require_let_in(player: Player) -> None:
    if not player.is_active:
        raise Refusal(Code.FORBIDDEN, "The site's host has shut this account out.")


def recover(name: str, code: str, password: str) -> tuple[Player, str]:
    for player in Player.objects.known_as(name):
        if is_recovery_code(player, code):
            require_let_in(player)
            return player, set_password(player, password)
    raise invalid("code", "That name and recovery code do not match.")


def merge_guest(guest: Player, account: Player) -> None:
    """Moves a guest's games into the account that they have just signed in to.

    Call it outside any transaction, as a long history is moved in many.
    """
    ids = [guest.id, account.id]
    with transaction.atomic():
        both = Player.objects.select_for_update().filter(pk__in=ids, deleted_at=None)
        if len(both.order_by("pk")) < len(ids):
            players.lock(account.id)  # refuses if it is gone, so that the guest stays signed in
            return
        players_locked.send(Player, player_ids=ids)
        guest_merging.send(Player, guest=guest, account=account)
        players.mark_deleted([guest])
        guest.merged_into = account
        guest.save(update_fields=["merged_into"])
    erasure.erase(guest)
