"""Seasons in short, as the home page and a club's page include them."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from accounts.models import Player
from clubs.models import Membership
from games.models import League
from pages.views.seasons.sheet import Line, line_of
from pages.views.tournament_cards import Card, cards
from tournaments import season_selectors
from tournaments.models import Phase, Season
from tournaments.season_table import Row, Table
from tournaments.services import schedule, seasons

_LEADERS = 3
_FINISH_IS_NEWS_FOR = timedelta(days=4)  # which outlasts a weekend


class SeasonCard(NamedTuple):
    season: Season
    phase: Phase
    round: Card | None  # on, or next
    lines: list[Line]  # the leaders', and the viewer's own
    champions: list[Row]


class OwnSeasons(NamedTuple):
    rounds: list[Card]  # on or next, one of each season
    just_finished: list[Season]


def own_seasons(player: Player, now: datetime) -> OwnSeasons:
    recent = season_selectors.not_over(now - _FINISH_IS_NEWS_FOR)
    found = season_selectors.of_player(player).filter(recent, league=League.of_player(player))
    unfinished = [season for season in found if not season.is_over(now)]
    for season in unfinished:
        schedule.advance(season)
    rounds = season_selectors.current_rounds(player, now) if unfinished else []
    finished = [season for season in found if season.phase(now) is Phase.FINISHED]
    return OwnSeasons(cards(rounds, player, now) if rounds else [], finished)


def season_cards(shown: Iterable[Season], viewer: Player, now: datetime) -> list[SeasonCard]:
    made = []
    for season in shown:
        seasons.settled(season)
        table = Table(season)
        rows, own = table.page(0, _LEADERS), table.of(viewer)
        if own and own.player not in (row.player for row in rows):
            rows.append(own)
        lines = [line_of(row, []) for row in rows]
        current = current_card(season, viewer, now)
        made.append(SeasonCard(season, season.phase(now), current, lines, table.champions(now)))
    return made


def current_card(season: Season, viewer: Player | None, now: datetime) -> Card | None:
    current = None if season.is_over(now) else season_selectors.current_round(season, now)
    return cards([current], viewer, now)[0] if current else None


def club_seasons(own: Membership, now: datetime) -> list[SeasonCard]:
    """Those that are on or to come, and then the last to have finished."""
    every = season_selectors.of_club(own.club_id)
    coming = every.filter(season_selectors.not_over(now)).order_by("starts_at", "pk")
    finished = every.filter(ends_at__lte=now, cancelled_at=None).order_by("-ends_at")
    return season_cards([*coming, *finished[:1]], own.player, now)
