"""Clears away a deleted club's tournaments, which nobody can see any more, and then the club."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from clubs.models import Club
from common.batches import batched, paced
from tournaments.models import Entrant, Tournament

_RESULTS_AT_ONCE, _MOST_ENTRANTS_AT_ONCE = 1000, 100
# Each run is short, because the same worker tallies wins.
_WRITES_IN_A_RUN = 100


def clear_deleted_clubs() -> None:
    """In short writes. The next run goes on where this one stops."""
    for rows in paced(islice(_leftovers(), _WRITES_IN_A_RUN)):
        with transaction.atomic():
            list(rows.select_for_update().order_by("pk").values_list("pk"))
            rows.delete()


def _leftovers() -> Iterator[QuerySet[Any]]:
    """The rows to delete, children before their parents."""
    for club in Club.with_deleted.filter(is_deleted=True):
        for pk, deal_count in club.tournaments.values_list("pk", "deal_count")[:_WRITES_IN_A_RUN]:
            entrants = Entrant.objects.filter(tournament=pk).values_list("pk", flat=True)
            size = min(_MOST_ENTRANTS_AT_ONCE, _RESULTS_AT_ONCE // deal_count)
            for some in batched(entrants, size):
                yield Entrant.objects.filter(pk__in=some)
            yield Tournament.objects.filter(pk=pk)
        yield Club.with_deleted.filter(pk=club.pk)
