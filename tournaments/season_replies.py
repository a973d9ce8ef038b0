"""Seasons and their tables, as JSON."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypedDict

from accounts.models import Player
from accounts.profile import in_export
from accounts.replies import PlayerJson, player_json
from common import clock
from common.http.paging import PageJson
from games.models import League
from leaderboards.scoring import Metric
from tournaments import season_selectors, selectors
from tournaments.models import Every, Phase, Season
from tournaments.replies import TournamentClubJson
from tournaments.season_table import Row


class SeasonTermsJson(TypedDict):
    id: str
    name: str
    status: Phase
    games: list[str]
    """Played in turn."""
    every: Every
    rounds: int | None
    """Null for one with no end, which is what a tournament's `repeat` makes."""
    counted: int | None
    """How many of a member's best rounds are added up. Null if all of an endless season's are."""
    deals: int
    duration_s: int | None
    """Null if each round lasts until the next."""
    by: Metric
    league: League
    time_zone: str
    starts_at: clock.IsoTime
    ends_at: clock.IsoTime | None


def _terms_json(season: Season, now: datetime) -> SeasonTermsJson:
    return {
        "id": season.id,
        "name": season.name,
        "status": season.phase(now),
        "games": season.games,
        "every": Every(season.every),
        "rounds": season.round_count,
        "counted": season.counted or season.round_count,
        "deals": season.deal_count,
        "duration_s": int(season.duration.total_seconds()) if season.duration else None,
        "by": Metric(season.metric),
        "league": League(season.league),
        "time_zone": season.time_zone,
        "starts_at": clock.iso(season.starts_at),
        "ends_at": clock.iso(season.ends_at) if season.ends_at else None,
    }


class SeasonJson(SeasonTermsJson):
    url: str
    club: TournamentClubJson
    creator: PlayerJson | None
    tournament: str | None
    """The id of the round that is on, or else of the next. Null after the last."""
    next_season: str | None
    """The id of the one that was started to follow it."""
    can_manage: bool
    """Whether you may end or cancel it, and start the next."""


def seasons_json(
    seasons: Sequence[Season], site: str, viewer: Player, now: datetime
) -> list[SeasonJson]:
    """In two queries, however many there are."""
    current = season_selectors.current_round_of_each([each.pk for each in seasons], now)
    admins = selectors.admins({each.club_id for each in seasons})

    def season_json(season: Season) -> SeasonJson:
        club, creator = season.club, season.creator
        assert club
        return {
            **_terms_json(season, now),
            "url": f"{site}/seasons/{season.id}",
            "club": {"id": club.id, "name": club.name},
            "creator": player_json(creator) if creator else None,
            "tournament": current[season.pk].id if season.pk in current else None,
            "next_season": season.successor.id if hasattr(season, "successor") else None,
            "can_manage": creator == viewer or (club.id, viewer.pk) in admins,
        }

    return [season_json(each) for each in seasons]


class SeasonStandingJson(TypedDict):
    rank: int
    """Equal points go to the more round wins, and then share a rank: 1, 2, 2, 4."""
    previous_rank: int | None
    """Before the last round. Null if that was their first."""
    player: PlayerJson
    points: int
    """The total of their best `counted` rounds."""
    rounds: int
    """How many they have played."""
    wins: int
    """How many rounds they came first in."""


def standing_json(row: Row) -> SeasonStandingJson:
    return {
        "rank": row.rank,
        "previous_rank": row.previous_rank,
        "player": player_json(row.player),
        "points": row.points,
        "rounds": row.rounds_played,
        "wins": row.wins,
    }


class SeasonStandingsJson(PageJson[SeasonStandingJson]):
    me: SeasonStandingJson | None


class _Seasons(TypedDict):
    seasons: Iterator[SeasonTermsJson]
    """Those that you created. Your rounds are among your `tournament_entries`."""


@in_export
def _seasons_json(player: Player, now: datetime) -> _Seasons:
    created = season_selectors.of_player(player).filter(creator=player).order_by("starts_at")
    return {"seasons": (_terms_json(each, now) for each in list(created))}
