"""Connecting a club to its chat, and keeping that connection through a restore or a new key."""

from http import HTTPStatus

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.encryption import decrypt, encrypt
from accounts.models import Player
from chat import addresses, limits
from chat.models import Webhook
from chat.services import delivery
from clubs.models import Club
from clubs.selectors import admin_of
from clubs.services import locks
from common import clock
from common.errors import Code, Refusal


@transaction.atomic
def connect(admin: Player, club_id: str, pasted: str, site: str) -> None:
    """Replaces any earlier address, and sends a test."""
    earlier = _locked(admin, club_id)
    address = addresses.parse(pasted)
    limits.TESTS.spend(admin.pk)
    Webhook(
        club_id=club_id,
        encrypted_address=encrypt(address.url, club_id),
        site=site,
        morning_zone=earlier.morning_zone if earlier else "",
        restored_at=earlier.restored_at if earlier else None,
    ).save()
    delivery.send_soon()


@transaction.atomic
def send_test(admin: Player, club_id: str) -> None:
    """Gives a dead address another chance, and cuts short any wait but a rate limit's."""
    webhook = _connected(admin, club_id)
    limits.TESTS.spend(admin.pk)
    webhook.test_asked_at, webhook.outcome = clock.now(), ""
    if webhook.tried_at and webhook.http_status != HTTPStatus.TOO_MANY_REQUESTS:
        webhook.not_before = webhook.tried_at + delivery.PAUSE
    webhook.save()
    delivery.send_soon()


@transaction.atomic
def set_morning_note(admin: Player, club_id: str, time_zone: str) -> None:
    """A blank zone switches it off."""
    webhook = _connected(admin, club_id)
    webhook.morning_zone = time_zone
    webhook.save()


@transaction.atomic
def disconnect(admin: Player, club_id: str) -> None:
    if webhook := _locked(admin, club_id):
        webhook.delete()


def forget(club: Club) -> None:
    Webhook.objects.filter(club=club).delete()


def note_restore() -> None:
    Webhook.objects.update(restored_at=clock.now())


@transaction.atomic
def carry_over(old_secret_key: str | None) -> int:
    """Encrypts under the site's key what was under the old one. Returns how many neither opens."""
    unreadable = 0
    for webhook in Webhook.objects.all():
        if decrypt(webhook.encrypted_address, webhook.club_id):
            continue
        if address := decrypt(webhook.encrypted_address, webhook.club_id, old_secret_key):
            webhook.encrypted_address = encrypt(address, webhook.club_id)
            webhook.save()
        else:
            unreadable += 1
    return unreadable


def _locked(admin: Player, club_id: str) -> Webhook | None:
    locks.club(club_id)
    admin_of(admin, club_id)
    return Webhook.objects.select_for_update().filter(club=club_id).first()


def _connected(admin: Player, club_id: str) -> Webhook:
    if webhook := _locked(admin, club_id):
        return webhook
    raise Refusal(Code.NOT_FOUND, _("The club's chat has been disconnected."))
