"""Records each change to a round's standings after its end, so that no table goes stale."""

from django.db.models import Q, QuerySet

from common import clock
from tournaments.models import Amendment, Entrant


def record(changed: QuerySet[Entrant]) -> None:
    """In the transaction that changes these entrants, once they are locked."""
    is_over = Q(tournament__ends_at__lte=clock.now()) | Q(tournament__is_closed=True)
    in_tables = changed.filter(is_over, tournament__season__club__isnull=False)
    seasons = in_tables.values_list("tournament__season", flat=True).distinct()
    Amendment.objects.bulk_create([Amendment(season_id=pk) for pk in seasons])
