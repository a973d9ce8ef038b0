from datetime import datetime, timedelta
from typing import Any

from django.db import migrations
from django.db.models import F, Max, Min, Q

_SHARED_TERMS = (
    *("name", "name_locked", "club_id", "creator_id", "league"),
    *("deal_count", "difficulty", "metric", "time_zone", "revision"),
)


def make_seasons(apps: Any, schema_editor: Any) -> None:
    """Each series becomes a season with its id. One that still repeats has no end."""
    tournaments = apps.get_model("tournaments", "Tournament").objects
    seasons = apps.get_model("tournaments", "Season").objects
    repeated = tournaments.exclude(repeat="", series=F("id"))
    in_series = repeated.filter(Q(club__isnull=False) | Q(is_listed=True))
    for series in set(in_series.values_list("series", flat=True)):
        rounds = tournaments.filter(series=series)
        seasons.create(id=series, **_terms_of(rounds))
        rounds.update(season=series)


def _terms_of(rounds: Any) -> dict[str, Any]:
    latest = rounds.latest("awaits_sequel", "number", "starts_at")
    last_repeat = rounds.exclude(repeat="").order_by("number", "starts_at").last()
    is_daily = last_repeat is not None and last_repeat.repeat == "daily"
    following = datetime.fromisoformat(latest.local_start) + timedelta(days=1 if is_daily else 7)
    terms = {
        **{name: getattr(latest, name) for name in _SHARED_TERMS},
        **rounds.aggregate(starts_at=Min("starts_at")),
        "games": [] if latest.is_listed else [latest.game],
        "every": "day" if is_daily else "week",
        "duration": latest.ends_at - latest.starts_at + latest.cut_short_by,
        "next_number": latest.number + 1,
        "next_local_start": following.isoformat(),
    }
    if latest.awaits_sequel or latest.is_listed:
        return {
            **terms,
            "next_due_at": min(latest.starts_at, latest.cancelled_at or latest.ends_at),
        }
    last_end = rounds.filter(cancelled_at=None).aggregate(at=Max("ends_at"))["at"]
    return {
        **terms,
        "round_count": None if latest.cancelled_at else latest.number,
        "ends_at": last_end or latest.cancelled_at,
        "cancelled_at": None if last_end else latest.cancelled_at,
    }


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_seasons")]

    operations = [migrations.RunPython(make_seasons, migrations.RunPython.noop)]
