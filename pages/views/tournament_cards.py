"""Tournaments as a list shows them, for pages/parts/tournament_list.html."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Func, IntegerField, OuterRef, QuerySet, Subquery

from accounts.models import Player
from games.models import League
from tournaments.models import Entrant, Phase, Tournament
from tournaments.services import results


class Card(NamedTuple):
    tournament: Tournament
    phase: Phase
    entrants: int
    winner: str | None  # the first of them, once it is finished
    co_winners: int
    entry: Entrant | None
    place: int | None  # once the viewer has begun a deal
    has_deals_left: bool

    @property
    def is_due(self) -> bool:
        """Whether the viewer has a deal to play in it now."""
        is_open = self.phase is Phase.RUNNING and self.tournament.league == League.HUMANS
        return is_open and self.has_deals_left and not (self.entry and self.entry.is_removed)


def cards(tournaments: Iterable[Tournament], viewer: Player | None, now: datetime) -> list[Card]:
    """In three queries, however many there are. Slice a long list first."""
    shown = [results.closed_if_over(each) for each in tournaments]
    ids = [each.pk for each in shown]
    leads, entries = _leaders(ids), _entries(ids, viewer)
    made = []
    for tournament in shown:
        phase = tournament.phase(now)
        entrants, leader, leaders = leads.get(tournament.pk, (0, None, 0))
        entry, ahead, begun, ended = entries.get(tournament.pk, (None, 0, 0, 0))
        winner = leader if phase is Phase.FINISHED else None
        is_placed = entry and entry.is_ranked and begun and phase is not Phase.CANCELLED
        made.append(
            Card(
                tournament,
                phase,
                entrants,
                winner,
                co_winners=leaders - 1 if winner else 0,
                entry=entry,
                place=ahead + 1 if is_placed else None,
                has_deals_left=ended < tournament.deal_count,
            )
        )
    return made


def _leaders(ids: list[str]) -> dict[str, tuple[int, str | None, int]]:
    """How many entered each, who leads with a win, and how many share that lead."""
    ranked = Entrant.objects.filter(tournament=OuterRef("pk"), is_ranked=True)
    leader = ranked.filter(wins__gt=0).order_by("score", "pk")[:1]
    rows = (
        Tournament.objects.filter(pk__in=ids)
        .annotate(best=Subquery(leader.values("score")))
        .values_list(
            "pk",
            _count(ranked),
            Subquery(leader.values("player__name")),
            _count(ranked.filter(score=OuterRef("best"))),
        )
    )
    return {row[0]: row[1:] for row in rows}


def _entries(ids: list[str], viewer: Player | None) -> dict[str, tuple[Entrant, int, int, int]]:
    """The viewer's own, with how many are ahead, and how many deals they have begun and ended."""
    if viewer is None:
        return {}
    rivals = Entrant.objects.filter(tournament=OuterRef("tournament"), is_ranked=True)
    own = viewer.tournament_entries.filter(tournament__in=ids).annotate(
        ahead=_count(rivals.filter(score__lt=OuterRef("score"))),
        begun=Count("results"),
        ended=Count("results__ended_at"),
    )
    return {each.tournament_id: (each, each.ahead, each.begun, each.ended) for each in own}


def _count(entrants: QuerySet[Entrant]) -> Subquery:
    # Not Count, which would group the rows.
    counted = Func(F("pk"), function="COUNT", output_field=IntegerField())
    return Subquery(entrants.values(count=counted))
