"""Deletes old and unused rows, in small batches."""

import logging
import random
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, F, ForeignObjectRel, Model, OuterRef, Q, QuerySet, Subquery

from accounts.models import Device, DeviceLink, FormerName, Invitation, Player, Receipt, Token
from accounts.services import erasure
from accounts.services.receipts import KEPT_FOR as RECEIPTS_KEPT_FOR
from analysis.models import Finding, Plan
from chat.models import Post
from common import clock
from common.batches import batched, paced
from common.retention import KEPT_FOR, UNPLAYED_EVENTS_KEPT_FOR
from games.models import Attempt, Deal, LogEntry, Mode, Status
from races.models import Race
from races.services.opponents import HOUSE_IDS
from reports.models import Report
from tournaments.models import Result, Season, Tournament

logger = logging.getLogger(__name__)

M = TypeVar("M", bound=Model)

BATCH_SIZE = 50
MOST_PER_RUN = 20_000
SCAN_CHUNK = 1_000
_DEALS_SEEN_UNUSED = "clean-up.unused-deals"


def clean_up() -> dict[str, int]:
    """Returns how many rows each step dealt with. One that fails does not stop the rest."""
    now, done = clock.now(), {}
    # Earlier steps free rows for later ones.
    steps = (unplayed_attempts, idle_attempts, plans, findings, races, tournaments, seasons, posts)
    ways_in = (invitations, guests, sessions, device_links)
    for step in (deletions, *steps, reports, *ways_in, deals, receipts):
        try:
            done[step.__name__] = step(now)
        except Exception:
            logger.exception("The clean-up of %s failed, and will be tried again", step.__name__)
    logger.info("clean-up", extra={"fields": done})
    return done


def deletions(now: datetime) -> int:
    """Finishes deleting the players whose deletion a crash interrupted."""
    return erasure.erase_unfinished()


def unplayed_attempts(now: datetime) -> int:
    """Keeps one whose deal was played later: it stops that game from counting as a best."""
    same = {"player": OuterRef("player"), "deal__fingerprint": OuterRef("deal__fingerprint")}
    later = Attempt.objects.filter(**same, started_at__gt=OuterRef("started_at"), version__gt=0)
    return _in_batches(_old_practice(now).filter(~Exists(later), version=0), QuerySet.delete)


def idle_attempts(now: datetime) -> int:
    """Expired and not deleted: they count in statistics, and can be carried on."""
    last_action = LogEntry.objects.filter(attempt=OuterRef("pk"), version=OuterRef("version"))
    idle = _old_practice(now).filter(Exists(last_action.filter(at__lt=now - KEPT_FOR)))

    def expire(batch: QuerySet[Attempt]) -> None:
        batch.update(status=Status.EXPIRED, ended_at=Subquery(last_action.values("at")))
        batch.update(expires_at=F("ended_at"))

    return _in_batches(idle, expire)


def plans(now: datetime) -> int:
    in_play = Attempt.objects.filter(pk=OuterRef("attempt"), status=Status.PLAYING)
    return _in_batches(Plan.objects.exclude(Exists(in_play)), QuerySet.delete)


def findings(now: datetime) -> int:
    return _in_batches(Finding.objects.filter(found_at__lt=now - KEPT_FOR), QuerySet.delete)


def races(now: datetime) -> int:
    """Those that never started. One that was merged stays, as its link leads to a real race."""
    never_run = Race.objects.filter(is_closed=True, is_dealt=False, merged_into=None)
    old = never_run.filter(created_at__lt=now - UNPLAYED_EVENTS_KEPT_FOR)
    return _in_batches(old, QuerySet.delete, among=_scan_for(old))


def tournaments(now: datetime) -> int:
    """Those in which nobody was dealt a card. A cancelled one stays on calendars until its end."""
    over = Tournament.objects.filter(is_closed=True)
    old = over.filter(ends_at__lt=now - UNPLAYED_EVENTS_KEPT_FOR)
    games = Result.objects.filter(entrant__tournament=OuterRef("pk"))
    unplayed = old.exclude(Exists(games))
    return _in_batches(unplayed, QuerySet.delete, among=_scan_for(unplayed))


def seasons(now: datetime) -> int:
    """Those that are over, and have no round left since nobody played any."""
    old = Season.objects.filter(ends_at__lt=now - UNPLAYED_EVENTS_KEPT_FOR)
    unplayed = old.exclude(Exists(Tournament.objects.filter(season=OuterRef("pk"))))
    return _in_batches(unplayed, QuerySet.delete, among=_scan_for(unplayed))


def posts(now: datetime) -> int:
    """The marks of chat posts that are long past being sent again."""
    return _in_batches(Post.objects.filter(at__lt=now - KEPT_FOR), QuerySet.delete)


def reports(now: datetime) -> int:
    return _in_batches(Report.objects.filter(closed_at__lt=now - KEPT_FOR), QuerySet.delete)


def invitations(now: datetime) -> int:
    return _in_batches(Invitation.objects.filter(expires_at__lt=now - KEPT_FOR), QuerySet.delete)


def guests(now: datetime) -> int:
    if settings.INVITATION_ONLY:
        return 0  # whoever was deleted could not come back
    unclaimed = Player.objects.filter(
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
        owner=None,
        is_staff=False,
        is_invited=False,
        created_at__lt=now - KEPT_FOR,
    ).exclude(pk__in=HOUSE_IDS)
    idle = _unreferenced(unclaimed, except_by=[Token, FormerName, Device])
    return _in_batches(idle, QuerySet.delete, among=_scan_for(idle))


def sessions(now: datetime) -> int:
    return _in_batches(Session.objects.filter(expire_date__lt=now), QuerySet.delete)


def device_links(now: datetime) -> int:
    return _in_batches(DeviceLink.objects.filter(expires_at__lt=now), QuerySet.delete)


def receipts(now: datetime) -> int:
    old = Receipt.objects.filter(claimed_at__lt=now - RECEIPTS_KEPT_FOR)
    return _in_batches(old, QuerySet.delete)


def deals(now: datetime) -> int:
    """Deletes those that were unused at the last run too, since a new deal is briefly unused."""
    settled = Deal.objects.filter(Q(live_until=None) | Q(live_until__lt=now), par_due=None)
    unused = _unreferenced(settled)
    count = _in_batches(unused, QuerySet.delete, among=cache.get(_DEALS_SEEN_UNUSED, []))
    cache.set(_DEALS_SEEN_UNUSED, _scan_for(unused), timeout=24 * 3600)
    return count


def _old_practice(now: datetime) -> QuerySet[Attempt]:
    """Dailies, races and tournaments have deadlines of their own."""
    in_play = Attempt.objects.filter(status=Status.PLAYING, expires_at=None, mode=Mode.PRACTICE)
    return in_play.filter(started_at__lt=now - KEPT_FOR)


def _unreferenced(rows: QuerySet[M], except_by: Collection[type[Model]] = ()) -> QuerySet[M]:
    """Checks every relation, so that one added later protects its rows too."""
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.field.model not in except_by:
            referrers = relation.field.model._base_manager
            rows = rows.exclude(Exists(referrers.filter(**{relation.field.name: OuterRef("pk")})))
    return rows


def _keys(rows: QuerySet[M]) -> list[Any]:
    return list(rows.values_list("pk", flat=True)[:MOST_PER_RUN])


def _scan_for(rows: QuerySet[M]) -> list[Any]:
    """Returns the keys of rows that no index can find, by scanning part of their table.

    Each run resumes where the last one stopped, and goes on while a tenth of a chunk matches.
    """
    keys = rows.model._base_manager.order_by("pk").values_list("pk", flat=True)
    cursor_key, found = f"clean-up.bookmark.{rows.model._meta.label}", dict[Any, None]()
    if (last := cache.get(cursor_key)) is None:
        # A random start, or a site that is often restarted would scan only the first rows.
        last = keys[random.randint(0, keys.count()) :].first()
    while len(found) < MOST_PER_RUN:
        chunk = [] if last is None else list(keys.filter(pk__gt=last)[:SCAN_CHUNK])
        chunk += keys[: SCAN_CHUNK - len(chunk)]
        new = [pk for pk in _keys(rows.filter(pk__in=chunk)) if pk not in found]
        found |= dict.fromkeys(new)
        last = chunk[-1] if chunk else None
        if len(new) < SCAN_CHUNK / 10:
            break
    cache.set(cursor_key, last, timeout=None)
    return list(found)[:MOST_PER_RUN]


def _in_batches(
    rows: QuerySet[M], act: Callable[[QuerySet[M]], object], among: list[Any] | None = None
) -> int:
    """Each batch is a short transaction, so a move never waits long for it."""
    keys, table, count = _keys(rows) if among is None else among, rows.model._base_manager, 0
    for ids in paced(batched(keys, BATCH_SIZE)):
        with transaction.atomic():
            batch = table.filter(pk__in=ids)
            locked = _keys(batch.select_for_update(skip_locked=True))
            # Asked again under the lock, since a row may have come into use meanwhile.
            due = _keys(rows.filter(pk__in=locked))
            act(table.filter(pk__in=due))
        count += len(due)
    return count
