"""Reads of tournaments, as a given player may see them, and of their standings."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    OrderBy,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
    Window,
)
from django.db.models.functions import Coalesce, RowNumber

from accounts.models import Player
from clubs.models import ADMIN_ROLES
from clubs.selectors import members
from common.errors import Code, Refusal
from games.models import Hold, League, Status
from tournaments.models import Entrant, Result, Season, Tournament


def no_such_tournament() -> Refusal:
    return Refusal(Code.NOT_FOUND, "There is no tournament with this id, or it is private.")


def all_tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("club", "creator", "season")


def among(first: QuerySet[Any, Any], *others: QuerySet[Any, Any]) -> QuerySet[Tournament]:
    """The tournaments whose id any query returns. A UNION uses indexes where an OR would not."""
    return all_tournaments().filter(pk__in=first.order_by().union(*others, all=True))


def tournament_for(player: Player | None, tournament_id: str) -> Tournament:
    """A club's is for its members alone. Any other is for whoever knows its id."""
    found = all_tournaments().filter(pk=tournament_id).first()
    if found is None or not (found.club_id is None or (player and admitted(found, [player.id]))):
        raise no_such_tournament()
    return found


def admitted(tournament: Tournament, player_ids: Collection[str]) -> set[str]:
    """Those of the players who may see it."""
    if tournament.club_id is None:
        return set(player_ids)
    inside = members().filter(club=tournament.club_id, player__in=player_ids)
    return set(inside.values_list("player", flat=True))


def admins(club_ids: Collection[str | None]) -> set[tuple[str, str]]:
    """Each club's id with each of its admins'."""
    found = members().filter(club__in=list(filter(None, club_ids)), role__in=ADMIN_ROLES)
    return set(found.values_list("club", "player"))


def can_manage(player_id: str, tournament: Tournament) -> bool:
    club_id = tournament.club_id
    return player_id == tournament.creator_id or (club_id, player_id) in admins([club_id])


def unfinished(now: datetime) -> Q:
    return Q(ends_at__gt=now, cancelled_at=None, is_closed=False)


def in_order(tournaments: QuerySet[Tournament], now: datetime) -> QuerySet[Tournament]:
    return tournaments.order_by(*_order(now))


def once_each(tournaments: QuerySet[Tournament], now: datetime) -> QuerySet[Tournament]:
    """In order, with only the first of each season: the one that is on, next or last played."""
    place = Window(RowNumber(), partition_by=Coalesce("season", "pk"), order_by=_order(now))
    firsts = tournaments.order_by().annotate(place=place).filter(place=1)
    return in_order(all_tournaments().filter(pk__in=firsts.values("pk")), now)


def _order(now: datetime) -> list[OrderBy]:
    """Those on or to come, the soonest first. Then the latest results, and those that have none."""
    soonest = Case(When(unfinished(now), then="starts_at"))
    kind = Case(When(cancelled_at__isnull=False, then=2), When(_was_entered(), then=0), default=1)
    return [soonest.asc(nulls_last=True), kind.asc(), F("ends_at").desc(), F("pk").asc()]


def _was_entered() -> Exists:
    return Exists(Entrant.objects.filter(tournament=OuterRef("pk")))


def listed(league: League, now: datetime) -> QuerySet[Tournament]:
    """The site's own: of each season, the one that is on, or else the next."""
    open_listed = all_tournaments().filter(unfinished(now), is_listed=True, league=league)
    earlier = open_listed.filter(season=OuterRef("season"), starts_at__lt=OuterRef("starts_at"))
    return in_order(open_listed.exclude(Exists(earlier)), now)


def own(player_id: str, now: datetime) -> QuerySet[Tournament]:
    """Those that they made or entered, and those of their clubs."""
    return in_order(among(*_own_ids(player_id)), now)


def own_unfinished(player_id: str, now: datetime) -> QuerySet[Tournament]:
    """Found among the few that are unfinished, however long the player's history is."""
    entered = Exists(Entrant.objects.filter(player=player_id, tournament=OuterRef("pk")))
    is_member = Exists(members().filter(player=player_id, club=OuterRef("club")))
    theirs = is_member | Q(entered | Q(creator=player_id), club=None)
    return all_tournaments().filter(unfinished(now), theirs).order_by("starts_at", "-ends_at", "pk")


def _own_ids(player_id: str) -> list[QuerySet[Any, Any]]:
    clubs = members().filter(player=player_id).values("club")
    return [
        Entrant.objects.filter(player=player_id, tournament__club=None).values("tournament"),
        Tournament.objects.filter(creator=player_id, club=None).values("pk"),
        Tournament.objects.filter(club__in=clubs).values("pk"),
    ]


def listed_or_own(player: Player | None, league: League, now: datetime) -> QuerySet[Tournament]:
    own_ids = _own_ids(player.pk) if player else []
    return in_order(among(listed(league, now).values("pk"), *own_ids), now)


def past(
    player: Player | None, league: League, now: datetime, but_for: Collection[str]
) -> QuerySet[Tournament]:
    """The player's, and the site's last contested ones, outside the seasons `but_for`."""
    last = _contested(OuterRef("pk"), now).values("pk")[:1]
    the_sites = Season.objects.filter(club=None, league=league).values_list(Subquery(last))
    found = among(the_sites, *(_own_ids(player.pk) if player else []))
    return once_each(found.exclude(unfinished(now)).exclude(season__in=but_for), now)


def last_contested_before(tournament: Tournament, now: datetime) -> Tournament | None:
    return _contested(tournament.season_id, now).filter(number__lt=tournament.number).first()


def _contested(season: str | OuterRef | None, now: datetime) -> QuerySet[Tournament]:
    """A season's rounds that somebody entered and that are over, the latest first."""
    over = Tournament.objects.filter(season=season, ends_at__lte=now, cancelled_at=None)
    return over.filter(_was_entered()).order_by("-number")


def bots_have_entered() -> bool:
    """Any of the site's own."""
    return Tournament.objects.filter(_was_entered(), is_listed=True, league=League.BOTS).exists()


def of_club(club_id: str, now: datetime) -> QuerySet[Tournament]:
    return in_order(all_tournaments().filter(club=club_id), now)


def removed_from(tournament: Tournament) -> list[Player]:
    removed = tournament.entrants.filter(is_removed=True, player__deleted_at=None)
    return [entrant.player for entrant in removed.select_related("player").order_by("pk")]


def entrant_counts(tournament_ids: Collection[str]) -> dict[str, int]:
    ranked = Entrant.objects.filter(tournament__in=tournament_ids, is_ranked=True)
    return dict(ranked.values_list("tournament").annotate(Count("pk")))


class Outcome(NamedTuple):
    """A Result, light enough to read ten thousand of."""

    number: int
    status: str
    counts: bool
    elapsed_ms: int | None
    moves: int | None
    home: int | None
    ended_at: datetime | None
    attempt_id: str
    replay_id: str
    hold: str | None

    def as_shown(self) -> "Outcome":
        """Until a win has been examined it is shown as in play, neither won nor lost."""
        if self.hold != Hold.PENDING:
            return self
        no_figures = (None, None, None, None)
        return Outcome(self.number, Status.PLAYING, True, *no_figures, *self[-3:])


class Standing(NamedTuple):
    rank: int | None  # none for an entrant who is removed or hidden
    entrant: Entrant
    outcomes: list[Outcome]

    @property
    def attempt_in_play(self) -> str | None:
        in_play = (o for o in self.outcomes if o.status == Status.PLAYING and not o.hold)
        return next((outcome.attempt_id for outcome in in_play), None)

    def for_others(self) -> "Standing":
        """Without held wins, since to mark them in any way would tell of the hold."""
        return self._replace(outcomes=[each for each in self.outcomes if each.hold != Hold.HELD])


class Standings:
    """Ranks come from one index, so a page costs about the same at any size."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._entrants = Entrant.objects.filter(tournament=tournament.pk)
        self._ranked = self._entrants.filter(is_ranked=True).order_by("score", "pk")

    def count(self) -> int:
        return self._ranked.count()

    def page(self, offset: int, limit: int) -> list[Standing]:
        """Equal scores share a rank, and whoever entered first is listed first."""
        # The ids first, or each skipped row would be read and joined.
        ids = list(self._ranked.values_list("pk", flat=True)[offset : offset + limit])
        rows = Entrant.objects.filter(pk__in=ids).select_related("player").order_by("score", "pk")
        ranks: dict[int, int] = {}
        for position, entrant in enumerate(rows, offset + 1):
            if entrant.score not in ranks:
                is_cut = bool(offset) and not ranks
                ranks[entrant.score] = self._rank_of(entrant.score) if is_cut else position
        return [standing.for_others() for standing in _with_outcomes(rows, ranks)]

    def of(self, player: Player | None) -> Standing | None:
        return self.of_each([player.id]).get(player.id) if player else None

    def of_each(self, player_ids: Collection[str]) -> dict[str, Standing]:
        entrants = list(self._entrants.filter(player__in=player_ids).select_related("player"))
        if len(entrants) <= 1:
            ranks = {entrant.score: self._rank_of(entrant.score) for entrant in entrants}
        else:
            # Searched, not looked up, since a score may have changed between the two reads.
            scores = list(self._ranked.values_list("score", flat=True))
            ranks = {entrant.score: 1 + bisect_left(scores, entrant.score) for entrant in entrants}
        return {each.entrant.player_id: each for each in _with_outcomes(entrants, ranks)}

    def _rank_of(self, score: int) -> int:
        return 1 + self._ranked.filter(score__lt=score).count()


def entries_of(player: Player | None, tournament_ids: Collection[str]) -> dict[str, Standing]:
    """By tournament, and without their ranks."""
    own = Entrant.objects.filter(player=player, tournament__in=tournament_ids) if player else []
    return {each.entrant.tournament_id: each for each in _with_outcomes(own, {})}


def _with_outcomes(entrants: Iterable[Entrant], ranks: dict[int, int]) -> list[Standing]:
    by_id = {entrant.pk: entrant for entrant in entrants}
    results = Result.objects.filter(entrant__in=list(by_id)).order_by("entrant", "number")
    rows = results.annotate(replay_id=F("attempt__replay_id"), hold=F("attempt__hold"))
    outcomes = defaultdict[int, list[Outcome]](list)
    for entrant_id, *figures in rows.values_list("entrant", *Outcome._fields):
        outcomes[entrant_id].append(Outcome._make(figures).as_shown())
    return [
        Standing(ranks.get(entrant.score) if entrant.is_ranked else None, entrant, outcomes[pk])
        for pk, entrant in by_id.items()
    ]
