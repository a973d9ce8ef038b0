"""Which posts are due. That follows from timestamps, so no queue can be lost or go stale."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings

from chat.models import Kind, Outcome, Post, Webhook
from chat.selectors import TEST_WAITS_FOR, address_of
from common import clock
from games import calendar
from tournaments.models import Season, Tournament
from tournaments.selectors import all_tournaments

MORNING, _AFTERNOON = time(8), time(16)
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
            yield from _morning_notes(club_id, ZoneInfo(webhook.morning_zone), now)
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
    call = _last_call_at(tournament)
    yield Event(club_id, Kind.OPEN, tournament, start, min(start + LATEST, call))
    if end - start >= _SHORTEST_WITH_A_LAST_CALL:
        yield Event(club_id, Kind.LAST_CALL, tournament, call, call + min(LATEST, (end - call) / 2))
    yield Event(club_id, Kind.PODIUM, tournament, end, end + LATEST)


def _last_call_at(tournament: Tournament) -> datetime:
    start, end = tournament.starts_at, tournament.ends_at
    if end - start >= timedelta(days=4):
        return end - timedelta(days=1)  # so it comes at the hour that was chosen
    call, zone = end - min((end - start) / 4, timedelta(hours=1)), ZoneInfo(tournament.time_zone)
    # Nobody would act on it at night, so a round that closes in the morning is called on its day.
    afternoon = datetime.combine(start.astimezone(zone).date(), _AFTERNOON, zone).astimezone(UTC)
    is_at_night = call.astimezone(zone).time() < MORNING
    if tournament.season and is_at_night and start + LATEST <= afternoon < call:
        return afternoon
    return call


def _morning_notes(club_id: str, zone: ZoneInfo, now: datetime) -> Iterator[Event]:
    """Of each day that has closed since the last morning: none or two, if a clock has moved."""
    morning = datetime.combine(now.astimezone(zone).date(), MORNING, zone)
    day = calendar.day_at(morning - timedelta(days=1))
    while day < calendar.day_at(morning):
        at = max(morning, calendar.final_at(day))
        yield Event(club_id, Kind.MORNING, day, at, at + LATEST)
        day += timedelta(days=1)
