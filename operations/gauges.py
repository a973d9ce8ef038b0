"""Figures that are read from the database and Redis, only when Prometheus asks."""

from collections.abc import Iterator, Mapping

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from common import clock
from games import calendar
from games.models import Daily, Reserve
from games.offer import offered
from operations import selectors
from races.models import Race
from tournaments.models import Tournament


class ServiceGauges(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield from _pool()
        try:
            stored = list(_database())
        except DatabaseError:
            stored = []
        yield _gauge("database_up", "Whether the database answers.", bool(stored))
        yield from stored
        if settings.REDIS_URL:
            lengths = selectors.queue_lengths()
            yield _gauge("redis_up", "Whether Redis answers.", lengths is not None)
            yield _gauges("queued_tasks", "Tasks waiting for a worker.", "queue", lengths or {})


def _database() -> Iterator[GaugeMetricFamily]:
    now = clock.now()
    untallied = selectors.untallied_wins().count()
    yield _gauge("untallied_wins", "Wins that are not on the leaderboards yet.", untallied)
    lag = selectors.tally_lag(now).total_seconds()
    yield _gauge("tally_lag_seconds", "How long the oldest of those has waited.", lag)
    races = Race.objects.filter(is_closed=False).count()
    yield _gauge("open_races", "Races waiting or running.", races)
    short = Tournament.objects.filter(is_closed=False, awaits_deals=True).count()
    yield _gauge("tournaments_short_of_deals", "Entered, and waiting for the solver.", short)
    games = offered()
    days = {
        game: Daily.objects.filter(game=game, date__gte=calendar.day_at(now)).count()
        for game in games
    }
    yield _gauges("dailies_ready", "Days that have their deal, from today on.", "game", days)
    spare = {game: Reserve.objects.filter(deal__game=game).count() for game in games}
    yield _gauges("reserved_deals", "Certified deals in reserve.", "game", spare)


def _pool() -> Iterator[GaugeMetricFamily]:
    if pool := getattr(connection, "pool", None):
        waiting = pool.get_stats().get("requests_waiting", 0)
        yield _gauge("pool_waiting", "Requests waiting for a database connection.", waiting)


def _gauge(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"faceup_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: Mapping[str, int]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"faceup_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
