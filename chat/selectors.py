"""A club's webhook, and the state that it is in."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from accounts.encryption import decrypt
from chat import addresses
from chat.addresses import Address
from chat.models import Outcome, Webhook
from common.errors import Refusal

TEST_WAITS_FOR = timedelta(minutes=10)


def address_of(webhook: Webhook) -> Address | None:
    """None if it is under another secret key, or if the site no longer allows its host."""
    with suppress(Refusal):
        return addresses.parse(decrypt(webhook.encrypted_address, webhook.club_id) or "")
    return None


class Connection(NamedTuple):
    """All that a page may know of a webhook."""

    state: str  # an Outcome, or else unusable, testing or untested
    host: str
    http_status: int | None
    tried_at: datetime | None
    morning_zone: str

    @property
    def has_stopped(self) -> bool:
        return self.state in (Outcome.DEAD, "unusable")


def connection_of(club_id: str, now: datetime) -> Connection | None:
    webhook = Webhook.objects.filter(club=club_id).first()
    if webhook is None:
        return None
    address = address_of(webhook)
    awaiting = "testing" if now < webhook.test_asked_at + TEST_WAITS_FOR else "untested"
    state, host = (webhook.outcome or awaiting, address.host) if address else ("unusable", "")
    return Connection(state, host, webhook.http_status, webhook.tried_at, webhook.morning_zone)
