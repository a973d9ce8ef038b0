"""Creating, changing and deleting players."""

from collections.abc import Iterable
from contextlib import suppress

from django.conf import settings
from django.db import IntegrityError, transaction

from accounts.look_alikes import is_respelling
from accounts.models import FormerName, Player
from accounts.name_rules import is_change, new_player_name, new_title
from accounts.names import MAX_NAME_LENGTH, friendly_name, name_key, name_taken
from accounts.services import erasure
from accounts.sign_ins import announce_ending
from accounts.signals import players_leaving, players_locked
from common import clock
from common.errors import Code, Refusal, invalid
from common.ids import new_id

_MAX_DIGITS = 9
_SPARE_NUMBERS = range(2, 100)


def create_player(
    name: str | None = None, *, bot: bool, owner: Player | None = None, is_invited: bool = False
) -> Player:
    if settings.INVITATION_ONLY and not (owner or is_invited):
        raise Refusal(Code.FORBIDDEN, "Only an invitation lets a new player in to this site.")
    player = Player(bot=bot, owner=owner, is_invited=is_invited)
    player.set_unusable_password()
    return _save_with_generated_name(player) if name is None else _save_as(player, _allowed(name))


@transaction.atomic
def rename(player: Player, name: str, *, by_host: bool = False) -> None:
    known = lock(player.id)
    if not is_change(known, name, by_host=by_host):
        return
    _save_as(player, _allowed(name, is_trusted=by_host or known.is_staff), Player.NAME_FIELDS)
    if by_host:
        _keep_former_name(known)
    else:
        player.former_names.all().delete()


@transaction.atomic
def replace_and_lock_name(player: Player) -> None:
    """Replaces it with a generated name."""
    _keep_former_name(lock(player.id))
    player.name_locked = True
    _save_with_generated_name(player, only=(*Player.NAME_FIELDS, "name_locked"))


def set_private(player: Player, is_private: bool) -> None:
    player.is_private = is_private
    Player.objects.filter(pk=player.pk).update(is_private=is_private)


@transaction.atomic
def set_let_in(player: Player, is_let_in: bool) -> None:
    """Their bots go with them. Nothing is deleted, so it can be undone."""
    if player.is_staff and not is_let_in:
        raise Refusal(Code.FORBIDDEN, "Staff cannot be shut out. Take the admin away first.")
    for each in (lock(player.id), *player.bots.order_by("pk")):
        Player.objects.filter(pk=each.pk).update(is_active=is_let_in)
        announce_ending(each.pk)


def delete(player: Player) -> None:
    """With their bots. Call it outside any transaction, as a long history takes many."""
    with transaction.atomic():
        leaving = [lock(player.id), *player.bots.select_for_update(no_key=True).order_by("pk")]
        players_locked.send(Player, player_ids=[each.pk for each in leaving])
        mark_deleted(leaving)
    for each in leaving:
        erasure.erase(each)


def mark_deleted(leaving: list[Player]) -> None:
    """With them locked. From the commit on they are gone, and only their history is to erase."""
    players_leaving.send(Player, players=leaving)
    gone = {"deleted_at": clock.now(), "hidden": True, "is_active": False, "owner": None}
    for player in leaving:
        for field, value in gone.items():
            setattr(player, field, value)
        player.set_name(new_id())  # not their own id, which anyone could have taken as a name
        player.set_unusable_password()
        player.save(update_fields=[*gone, *Player.NAME_FIELDS, "password"])
        player.former_names.all().delete()


def lock(player_id: str) -> Player:
    """Makes the rest of the transaction the only one working on this player's behalf."""
    try:
        return Player.objects.select_for_update(no_key=True).get(pk=player_id, deleted_at=None)
    except Player.DoesNotExist:
        raise Refusal(Code.NOT_AUTHENTICATED, "This player no longer exists.") from None


def lock_signed_in(player: Player) -> Player:
    """For granting access, which a request that was overtaken by a reset must not do."""
    locked = lock(player.id)
    if not locked.is_active:
        raise Refusal(Code.NOT_AUTHENTICATED, "The site's host has shut this account out.")
    if locked.password != player.password:
        raise Refusal(Code.NOT_AUTHENTICATED, "The password has just been changed. Sign in again.")
    return locked


def _keep_former_name(player: Player) -> None:
    player.former_names.get_or_create(name=player.name, key=name_key(player.name))


def _save_with_generated_name(player: Player, only: Iterable[str] | None = None) -> Player:
    for digits in range(_MAX_DIGITS):
        with suppress(Refusal):
            return _save_as(player, new_title(friendly_name(digits)), only)
    return _save_as(player, friendly_name(_MAX_DIGITS), only)


def _allowed(raw_name: str, *, is_trusted: bool = False) -> str:
    name = new_player_name(raw_name, is_trusted=is_trusted)
    taken_away = FormerName.objects.filter(player__name_locked=True).values_list("name", flat=True)
    if not is_trusted and any(is_respelling(name, each) for each in taken_away):
        raise invalid("name", "The site's host has withdrawn this name. Try another.")
    return name


def _save_as(player: Player, name: str, only: Iterable[str] | None = None) -> Player:
    before = {field: getattr(player, field) for field in Player.NAME_FIELDS}
    player.set_name(name)
    try:
        with transaction.atomic():
            player.save(update_fields=only)
    except IntegrityError:
        for field, value in before.items():
            setattr(player, field, value)
        clash = Player.objects.clash_with(name, but_for=player.pk) or name_taken(name)
        raise clash.having(_suggestion_for(name)) from None
    return player


def _suggestion_for(name: str) -> dict[str, str]:
    """A free name like it. Names are unique across the site, so common ones are often taken."""
    stem = name[: MAX_NAME_LENGTH - 3].rstrip()
    spares = {name_key(f"{stem} {number}"): f"{stem} {number}" for number in _SPARE_NUMBERS}
    taken = set(Player.objects.filter(name_key__in=spares).values_list("name_key", flat=True))
    free = (spare for key, spare in spares.items() if key not in taken)
    return next(({"suggestion": each} for each in free if not Player.objects.clash_with(each)), {})
