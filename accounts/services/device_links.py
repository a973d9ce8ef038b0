"""Signing in a new device from one that is signed in.

The first shows a code. The new one asks with it, and is given a number. The first approves by
typing that number, so whoever has only seen the code gains nothing, and a stranger who asks
first cannot be taken for the player's own device.
"""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts import link_codes
from accounts.models import Device, DeviceLink, LinkStage
from accounts.services import devices, preferences
from common import clock
from common.errors import Code, Refusal, invalid

EACH_STEP_LASTS = timedelta(minutes=5)
_NUMBERS = range(10, 100)


def open_links() -> QuerySet[DeviceLink]:
    """A link also ends with the sign-in of the device that shows it, as its row is deleted."""
    links = DeviceLink.objects.filter(expires_at__gt=clock.now(), shown_on__player__is_active=True)
    return links.select_related("shown_on__player")


@transaction.atomic
def start(device: Device) -> DeviceLink:
    """Withdraws the last code that this device showed."""
    devices.lock(device.player, device.session_id)
    preferences.start_storing(device.player)
    DeviceLink.objects.filter(shown_on=device).delete()
    return DeviceLink.objects.create(
        shown_on=device,
        code=link_codes.new_code(),
        number=secrets.choice(_NUMBERS),
        expires_at=clock.now() + EACH_STEP_LASTS,
    )


def withdraw(link_id: str, session_key: str | None) -> bool:
    """False if it has been used, or is not this device's."""
    own = DeviceLink.objects.filter(shown_on__in=Device.objects.filter(session=session_key))
    return bool(own.filter(pk=link_id).exclude(stage=LinkStage.USED).delete()[0])


def with_code(typed: str) -> DeviceLink:
    code = link_codes.as_meant(typed)
    if len(code) != link_codes.CODE_LENGTH:
        raise invalid("code", f"A code has {link_codes.CODE_LENGTH} letters and digits.")
    if link := open_links().filter(code=code).first():
        return link
    raise invalid("code", "This code is wrong, or has run out. Check it, or show a new one.")


def ask(link: DeviceLink, asker: str) -> None:
    """Only the first device to ask is ever given the number."""
    if not _advance(link, LinkStage.SHOWN, LinkStage.ASKED, asker=asker):
        raise invalid(
            "code",
            "Another device has already used this code. "
            "If that was not you, refuse it where the code was shown. Then show a new code.",
        )


def approve(link: DeviceLink, number: int) -> None:
    if number != link.number:
        raise invalid(
            "number",
            "That is not its number. If your new device shows no number, "
            "someone else is asking: refuse.",
        )
    if not _advance(link, LinkStage.ASKED, LinkStage.APPROVED):
        raise Refusal(Code.NOT_FOUND, "No device is waiting to be approved.")


def use(link: DeviceLink) -> None:
    """Succeeds for one caller, who may then be signed in."""
    if not _advance(link, LinkStage.APPROVED, LinkStage.USED):
        raise Refusal(Code.FORBIDDEN, "Your other device has not approved this one.")


def _advance(link: DeviceLink, before: LinkStage, after: LinkStage, **changes: str) -> bool:
    now = clock.now()
    unchanged = DeviceLink.objects.filter(pk=link.pk, stage=before, expires_at__gt=now)
    return bool(unchanged.update(stage=after, expires_at=now + EACH_STEP_LASTS, **changes))
