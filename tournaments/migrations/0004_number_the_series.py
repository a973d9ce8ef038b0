from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations
from django.utils import timezone


def number_and_trim(apps: Any, schema_editor: Any) -> None:
    """Numbers each series, and ends what has yet to start before its sequel begins."""
    tournaments = apps.get_model("tournaments", "Tournament").objects
    deals = apps.get_model("games", "Deal").objects
    numbers: dict[str, int] = {}
    for each in tournaments.exclude(club=None, is_listed=False).order_by("created_at", "starts_at"):
        each.number = numbers[each.series] = numbers.get(each.series, 0) + 1
        if each.awaits_sequel and not each.cancelled_at and each.starts_at > timezone.now():
            period = timedelta(days=1 if each.repeat == "daily" else 7)
            local = datetime.fromisoformat(each.local_start) + period
            following = local.replace(tzinfo=ZoneInfo(each.time_zone)).astimezone(UTC)
            if following < each.ends_at:
                each.ends_at, each.cut_short_by = following, each.ends_at - following
                deals.filter(in_tournament__tournament=each).update(live_until=following)
        each.save(update_fields=["number", "ends_at", "cut_short_by"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_series_numbers")]

    operations = [migrations.RunPython(number_and_trim, migrations.RunPython.noop)]
