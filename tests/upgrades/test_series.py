"""Repeating tournaments as 0.2.0 stored them, in each state that they could be in."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.support.callers import Caller
from tests.tournaments.helpers import club_of
from tournaments.models import Season, Tournament

WEEK = timedelta(weeks=1)


def migrate(target=None):
    executor = MigrationExecutor(connection)
    return executor.migrate([target] if target else executor.loader.graph.leaf_nodes()).apps


def march(day):
    return datetime(2030, 3, day, 19, tzinfo=UTC)


@pytest.mark.slow
def test_each_series_carries_on_or_stays_ended(clock, transactional_db):
    ann = Caller(bot=False)
    club = club_of(ann)
    old = migrate(("tournaments", "0002_name_locked")).get_model("tournaments", "Tournament")

    def store(pk, series, day, lasts=timedelta(hours=1), **columns):
        usual = {"name": series, "club_id": club, "repeat": "weekly", "time_zone": "Europe/London"}
        old.objects.create(
            **{"id": pk, "series": series, "game": "saratoga", "deal_count": 2},
            **{"metric": "time", "league": "humans", "local_start": f"2030-03-{day:02}T19:00:00"},
            **{"starts_at": march(day), "ends_at": march(day) + lasts, "created_at": march(day)},
            **usual | columns,
        )

    try:
        store("single", "single", 20, repeat="")
        store("long", "long", 18, WEEK, cancelled_at=march(12))
        store("long2", "long", 25, WEEK, awaits_sequel=True)
        store("daily", "daily", 14, repeat="daily", awaits_sequel=True, cancelled_at=march(12))
        store("stopped", "stopped", 1)
        store("stopped2", "stopped", 8, repeat="", cancelled_at=march(2))
        store("last", "last", 8)
        store("last2", "last", 15, repeat="")
        site = {"club_id": None, "is_listed": True, "time_zone": "UTC"}
        store("past", "site-weekly-humans", 4, WEEK, **site)
        store("open", "site-weekly-humans", 11, WEEK, awaits_sequel=True, **site)
    finally:
        migrate()

    def state(season):
        shown = ann.season({"id": season})
        cup = shown["tournament"] and ann.get(f"/tournaments/{shown['tournament']}")
        return shown["status"], cup and (cup["round"], cup["starts_at"][5:13], cup["ends_at"][5:13])

    assert Tournament.objects.get(pk="single").season is None
    assert state("long") == ("scheduled", (2, "03-25T19", "04-01T18"))
    assert state("daily") == ("scheduled", (2, "03-15T19", "03-15T20"))
    assert state("stopped") == ("finished", None)
    ann.ok("PATCH", "/tournaments/last2", {"deals": 3})
    assert state("last") == ("running", (2, "03-15T19", "03-15T20"))

    clock.move_to(datetime(2030, 4, 2, tzinfo=UTC))
    assert state("long") == ("running", (3, "04-01T18", "04-08T18"))
    assert state("last") == ("finished", None)
    ann.get("/tournaments")
    sites = Season.objects.get(pk="site-weekly-humans").rounds.order_by("number")
    assert [each.starts_at for each in sites] == [march(11) + n * WEEK for n in (-1, 0, 3, 4)]
    assert [each.number for each in sites] == [1, 2, 5, 6]
