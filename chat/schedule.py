"""Which posts are due. That follows from timestamps, so no queue can be lost or go stale."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings

from chat.models import Kind, Outcome, Post, Webhook
from chat.selectors import TEST_WAITS_FOR, address_of
from common import clock
from games import calendar
from tournaments.models import Season, Tournament
from tournaments.selectors import all_tournaments

MORNING = time(8)
LATEST = timedelta(hours=2)  # after its moment, that a post is still sent
_SHORTEST_WITH_A_LAST_CALL = timedelta(minutes=10)


class Event(NamedTuple):
    club_id: str
    kind: Kind
    subject: Tournament | Season | date | None
    at: datetime
    until: datetime

    @property
    def key(self) -> dict[str, Any]:
        """The fields of its Post."""
        match self.subject:
            case None:
                subject: str = clock.iso(self.at)
            case date():
                subject = self.subject.isoformat()
            case _:
                subject = self.subject.pk
        return {"club_id": self.club_id, "kind": self.kind, "subject": subject}


def due(now: datetime) -> list[tuple[Webhook, list[Event]]]:
    """Each webhook that can take a post, with what it has yet to hear: a test, then the oldest."""
    if not settings.CHAT:
        return []
    ready = Webhook.objects.filter(not_before__lte=now).exclude(outcome=Outcome.DEAD)
    webhooks = {each.club_id: each for each in ready.select_related("club").order_by("not_before")}
    events = [
        event
        for event in _events(webhooks, now)
        if event.at <= now < event.until and not _predates_restore(event, webhooks[event.club_id])
    ]
    subjects = {each.key["subject"] for each in events}
    posts = Post.objects.filter(club__in={each.club_id for each in events}, subject__in=subjects)
    done = set(posts.values_list("club", "kind", "subject"))
    waiting: dict[str, list[Event]] = {club_id: [] for club_id in webhooks}
    for event in sorted(events, key=_order):
        if tuple(event.key.values()) not in done:
            waiting[event.club_id].append(event)
    return [
        (each, waiting[pk]) for pk, each in webhooks.items() if waiting[pk] and address_of(each)
    ]


def _order(event: Event) -> tuple[bool, datetime, int]:
    return event.kind is not Kind.TEST, event.at, list(Kind).index(event.kind)


def _predates_restore(event: Event, webhook: Webhook) -> bool:
    return webhook.restored_at is not None and event.at <= webhook.restored_at


def _events(webhooks: dict[str, Webhook], now: datetime) -> Iterator[Event]:
    for club_id, webhook in webhooks.items():
        asked_at = webhook.test_asked_at
        yield Event(club_id, Kind.TEST, None, asked_at, asked_at + TEST_WAITS_FOR)
        if webhook.morning_zone:
            yield _morning_note(club_id, ZoneInfo(webhook.morning_zone), now)
    current = {"club__in": list(webhooks), "cancelled_at": None, "ends_at__gt": now - LATEST}
    for tournament in all_tournaments().filter(**current, starts_at__lte=now):
        yield from _of_tournament(tournament)
    for season in Season.objects.filter(**current, ends_at__lte=now):
        assert season.club_id
        assert season.ends_at
        yield Event(season.club_id, Kind.CHAMPION, season, season.ends_at, season.ends_at + LATEST)


def _of_tournament(tournament: Tournament) -> Iterator[Event]:
    assert tournament.club_id
    club_id, start, end = tournament.club_id, tournament.starts_at, tournament.ends_at
    length = end - start
    # A long one's last call is a whole day ahead, so it comes at the hour that was chosen.
    notice = (
        timedelta(days=1) if length >= timedelta(days=4) else min(length / 4, timedelta(hours=1))
    )
    call = end - notice
    yield Event(club_id, Kind.OPEN, tournament, start, min(start + LATEST, call))
    if length >= _SHORTEST_WITH_A_LAST_CALL:
        yield Event(club_id, Kind.LAST_CALL, tournament, call, call + min(LATEST, notice / 2))
    yield Event(club_id, Kind.PODIUM, tournament, end, end + LATEST)


def _morning_note(club_id: str, zone: ZoneInfo, now: datetime) -> Event:
    morning = datetime.combine(now.astimezone(zone).date(), MORNING, zone)
    day = calendar.day_at(morning) - timedelta(days=1)
    at = max(morning, calendar.final_at(day))
    return Event(club_id, Kind.MORNING, day, at, at + LATEST)
