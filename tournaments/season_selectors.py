"""Reads of seasons and their rounds. The site's own have no club, so nobody can read those."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import Player
from clubs.selectors import members
from common.errors import Code, Refusal
from games.models import League
from tournaments.models import Season, Tournament
from tournaments.selectors import admins, all_tournaments, unfinished


def no_such_season() -> Refusal:
    return Refusal(Code.NOT_FOUND, "None of your clubs has a season with this id.")


def all_seasons() -> QuerySet[Season]:
    return Season.objects.select_related("club", "creator", "successor")


def of_player(player: Player) -> QuerySet[Season]:
    return all_seasons().filter(club__in=members().filter(player=player).values("club"))


def season_for(player: Player | None, season_id: str) -> Season:
    found = player and of_player(player).filter(pk=season_id).first()
    if not found:
        raise no_such_season()
    return found


def of_club(club_id: str) -> QuerySet[Season]:
    """The newest first."""
    return all_seasons().filter(club=club_id).order_by("-starts_at", "pk")


def not_over(now: datetime) -> Q:
    return Q(ends_at=None) | Q(ends_at__gt=now)


def can_manage(player_id: str, season: Season) -> bool:
    club_id = season.club_id
    return player_id == season.creator_id or (club_id, player_id) in admins([club_id])


def current_round(season: Season, now: datetime) -> Tournament | None:
    """The one that is on, or else the next."""
    return current_round_of_each([season.pk], now).get(season.pk)


def current_round_of_each(season_ids: Collection[str], now: datetime) -> dict[str, Tournament]:
    return _first_of_each_season(Q(season__in=season_ids), now)


def current_rounds(player: Player, now: datetime) -> list[Tournament]:
    """The current round of each season that the player is in, the soonest first."""
    clubs = members().filter(player=player).values("club")
    theirs = Q(season__isnull=False, club__in=clubs, league=League.of_player(player))
    return list(_first_of_each_season(theirs, now).values())


def _first_of_each_season(which: Q, now: datetime) -> dict[str, Tournament]:
    first: dict[str, Tournament] = {}
    for each in all_tournaments().filter(unfinished(now), which).order_by("starts_at", "pk"):
        first.setdefault(str(each.season_id), each)
    return first
