"""Sends the posts that are due, each at most once.

A post is marked before it is sent, and the mark is removed only if it surely did not arrive. So a
crash can lose a post, and cannot repeat one.
"""

import logging
from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from chat import formats, posts, schedule, transport
from chat.formats import Message
from chat.models import Kind, Outcome, Post, Webhook
from chat.schedule import Event
from chat.selectors import address_of
from common import clock
from common.messaging.tasks import enqueue
from tournaments.models import Season, Tournament
from tournaments.services import results, seasons

logger = logging.getLogger(__name__)

PAUSE = timedelta(seconds=1)  # Slack takes one message a second
_MOST_AT_ONCE = 25  # Discord takes 50 requests a second from one server
_IN_FLIGHT = timedelta(seconds=3 * transport.TIME_LIMIT_S)
_SHORTEST_RETRY, _LONGEST_RETRY = timedelta(seconds=20), timedelta(minutes=10)
# Mattermost answers for a deleted webhook as it does for one bad message.
_REFUSALS_UNTIL_DEAD = 3


class _Claim(NamedTuple):
    webhook: Webhook
    event: Event
    request: transport.Request


def send_soon() -> None:
    enqueue("chat.sweep", expires_s=60)


def send_due() -> None:
    """One post for each club. The sweep comes back for the next."""
    claims = []
    for webhook, events in schedule.due(clock.now())[:_MOST_AT_ONCE]:
        try:
            if claim := _claim_next(webhook, events):
                claims.append(claim)
        except Exception:
            logger.exception("A post for club %s failed, and will be tried again", webhook.club_id)
            _unchanged(webhook).update(not_before=clock.now() + _LONGEST_RETRY)
    if claims:
        answers = transport.send_all([claim.request for claim in claims])
        for claim, answer in zip(claims, answers, strict=True):
            _record(claim, answer)


def _claim_next(webhook: Webhook, events: list[Event]) -> _Claim | None:
    address = address_of(webhook)
    assert address
    for event in events:
        if message := _message(webhook, event):
            request = transport.Request(address, formats.payload(address.service, message))
            return _Claim(webhook, event, request) if _claim(webhook, event) else None
        Post.objects.get_or_create(**event.key)
    return None


@transaction.atomic
def _claim(webhook: Webhook, event: Event) -> bool:
    """False if another worker was first, or an admin has changed the address."""
    as_read = _unchanged(webhook).filter(not_before=webhook.not_before)
    is_free = as_read.update(not_before=clock.now() + _IN_FLIGHT)
    return bool(is_free) and Post.objects.get_or_create(**event.key)[1]


def _message(webhook: Webhook, event: Event) -> Message | None:
    site = settings.SITE_URL or webhook.site
    match event.kind, event.subject:
        case Kind.OPEN, Tournament() as tournament:
            return posts.opening(tournament, site)
        case Kind.LAST_CALL, Tournament() as tournament:
            return posts.last_call(tournament, site)
        case Kind.PODIUM, Tournament() as tournament:
            return posts.podium(results.closed_if_over(tournament), site)
        case Kind.CHAMPION, Season() as season:
            return posts.champion(seasons.settled(season), site)
        case Kind.MORNING, date() as day:
            return posts.morning_note(webhook.club, day, site)
    return posts.test(webhook.club, site)


@transaction.atomic
def _record(claim: _Claim, answer: transport.Answer) -> None:
    now, outcome, refusals = clock.now(), answer.outcome, claim.webhook.refusals
    wait = answer.wait or PAUSE
    is_retried = outcome in (Outcome.UNREACHABLE, Outcome.BUSY)
    if is_retried and not answer.wait:
        # Waiting as long again as the post has waited doubles the gap each time.
        wait = min(max(_SHORTEST_RETRY, now - claim.event.at), _LONGEST_RETRY)
    if outcome is Outcome.DELIVERED:
        refusals = 0
    elif outcome is Outcome.REFUSED and (refusals := refusals + 1) >= _REFUSALS_UNTIL_DEAD:
        outcome = Outcome.DEAD
    _unchanged(claim.webhook).update(
        outcome=outcome,
        http_status=answer.http_status,
        tried_at=now,
        refusals=refusals,
        not_before=now + max(wait, PAUSE),
    )
    if is_retried:
        Post.objects.filter(**claim.event.key).delete()


def _unchanged(webhook: Webhook) -> QuerySet[Webhook]:
    """What an old address answers says nothing of the one that has replaced it."""
    return Webhook.objects.filter(pk=webhook.pk, encrypted_address=webhook.encrypted_address)
