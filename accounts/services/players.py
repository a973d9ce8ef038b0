"""Creating and renaming players."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH, clean_name, friendly_name, name_key, name_taken
from common.errors import Code, Refusal
from common.rows import row_where

_LONGEST_NUMBER = 9
_SPARE_NUMBERS = range(2, 100)


def create_player(name: str | None = None, *, bot: bool) -> Player:
    player = Player(bot=bot)
    player.set_unusable_password()
    if name is not None:
        return _save_as(player, name)
    for digits in range(_LONGEST_NUMBER):
        with suppress(Refusal):
            return _save_as(player, friendly_name(digits))
    return _save_as(player, friendly_name(_LONGEST_NUMBER))


@transaction.atomic
def rename(player: Player, name: str, *, by_host: bool = False) -> None:
    known = lock(player.id)
    if clean_name(name) == known.name:
        return
    _save_as(player, name, only=["name", "name_key"])
    if by_host:
        player.former_names.get_or_create(name=known.name, key=name_key(known.name))
    else:
        player.former_names.all().delete()


@transaction.atomic
def delete(player: Player) -> None:
    for each in (lock(player.id), *player.bots.select_for_update(no_key=True).order_by("pk")):
        # Waits for moves in flight, whose log entries would otherwise outlive their attempt.
        list(each.attempts.select_for_update().values_list("pk"))
    player.delete()


def lock(player_id: str) -> Player:
    """Makes the rest of the transaction the only one working on this player's behalf."""
    if player := row_where(Player, "id = %s", [player_id], lock="NO KEY UPDATE"):
        return player
    raise Refusal(Code.NOT_AUTHENTICATED, "This player no longer exists.")


def lock_signed_in(player: Player) -> Player:
    """For granting access, which a request that was overtaken by a reset must not do."""
    locked = lock(player.id)
    if locked.password != player.password:
        raise Refusal(Code.NOT_AUTHENTICATED, "The password has just been changed. Sign in again.")
    return locked


def _save_as(player: Player, raw_name: str, only: list[str] | None = None) -> Player:
    name = clean_name(raw_name)
    before = player.name, player.name_key
    player.name, player.name_key = name, name_key(name)
    try:
        with transaction.atomic():
            player.save(update_fields=only)
    except IntegrityError:
        player.name, player.name_key = before
        raise name_taken(name).having(_suggestion_for(name)) from None
    return player


def _suggestion_for(name: str) -> dict[str, str]:
    """A free name like it. Names are the site's, and most families have a Mum."""
    stem = name[: MAX_NAME_LENGTH - 3].rstrip()
    spares = {name_key(f"{stem} {number}"): f"{stem} {number}" for number in _SPARE_NUMBERS}
    taken = set(Player.objects.filter(name_key__in=spares).values_list("name_key", flat=True))
    return next(({"suggestion": spare} for key, spare in spares.items() if key not in taken), {})
