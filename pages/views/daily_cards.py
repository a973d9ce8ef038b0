"""Today's deals as the home page shows them, in as many queries for nine games as for one."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from accounts.models import Player
from clubs.standings import places_on
from common import clock
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games import calendar, selectors
from games.models import Attempt, Daily, League, Mode, Status
from games.offer import offered
from leaderboards.periods import Span, period_around
from leaderboards.scoring import Metric
from leaderboards.selectors import overview
from leaderboards.selectors.streaks import Streak
from leaderboards.standings import LeaderboardKey

_RECENT = timedelta(days=14)
_MOST_PLACES = 3


class Rated(NamedTuple):
    par: int | None
    difficulty: int | None


class ClubPlace(NamedTuple):
    club_id: str
    club_name: str
    rank: int
    among: int


class Progress(NamedTuple):
    """The viewer's state in one game's daily."""

    next_step: str = "play"
    is_own: bool = False  # played lately, in any mode
    is_voided: bool = False  # a win of it today
    is_held: bool = False  # the win that is shown
    moves_made: int | None = None  # in play. In a day's first half hour, it may be yesterday's.
    won_in_ms: int | None = None
    rank: int | None = None
    places: tuple[ClubPlace, ...] = ()  # today's if they have a rank, or else this week's


class DailyCard(NamedTuple):
    game: Game
    deal: Rated | None
    lead: overview.Lead | None
    mine: Progress
    streak: int


def daily_cards(
    player: Player | None, streaks: dict[str, Streak], has_clubs: bool, now: datetime
) -> list[DailyCard]:
    """Games in play come first, then the player's own, each in the site's order."""
    dailies = Daily.objects.filter(game__in=list(GAMES), date=calendar.day_at(now))
    rated = dailies.values_list("game", "deal__par", "deal__difficulty")
    deals = {game: Rated(par, difficulty) for game, par, difficulty in rated}
    leads = overview.leads_on(calendar.day_at(now))
    mine = _progress_by_game(player, has_clubs, now) if player else {}
    runs = {slug: streak.current for slug, streak in streaks.items()}
    cards = [
        DailyCard(
            game, deals.get(slug), leads.get(slug), mine.get(slug, Progress()), runs.get(slug, 0)
        )
        for slug, game in offered().items()
    ]
    return sorted(cards, key=lambda card: (card.mine.moves_made is None, not card.mine.is_own))


def _progress_by_game(player: Player, has_clubs: bool, now: datetime) -> dict[str, Progress]:
    today = calendar.day_at(now)
    own = selectors.games_played(player, since=now - _RECENT)
    if not own:
        return {}
    tries = _tries(player, now)
    todays = overview.entries_of(player, today.isoformat()) if tries else {}
    places = _places(player, todays, today) if has_clubs else {}

    def progress(slug: str) -> Progress:
        in_play = next((each for each in tries[slug] if each.status == Status.PLAYING), None)
        wins = [each for each in tries[slug] if each.status == Status.WON and not each.voided]
        step = "result" if wins else "retry" if tries[slug] else "play"
        if in_play:
            step = "resume" if in_play.date == today else "resume yesterday"
        return Progress(
            next_step=step,
            is_own=slug in own,
            is_voided=any(each.voided for each in tries[slug]),
            is_held=bool(wins) and wins[-1].is_held,
            moves_made=in_play.moves if in_play else None,
            won_in_ms=clock.ms_between(wins[-1].started_at, wins[-1].ended_at) if wins else None,
            rank=todays[slug].rank if slug in todays else None,
            places=places.get(slug, ()),
        )

    return {slug: progress(slug) for slug in offered()}


def _places(
    player: Player, todays: dict[str, overview.OwnEntry], today: date
) -> dict[str, tuple[ClubPlace, ...]]:
    week = period_around(today, Span.WEEK).name
    boards = {
        LeaderboardKey(
            slug, today.isoformat() if slug in todays else week, Metric.TIME, League.HUMANS
        ): entry.leaderboard_id
        for slug, entry in (overview.entries_of(player, week) | todays).items()
    }
    return {
        key.game: tuple(
            ClubPlace(club.id, club.name, rank, among)
            for club, rank, among in places[:_MOST_PLACES]
        )
        for key, places in places_on(player, boards).items()
    }


def _tries(player: Player, now: datetime) -> defaultdict[str, list[Any]]:
    """Attempts at dailies, by game: today's, and any that is still in play, the latest first."""
    query = f"""
        SELECT attempt.id, game, status, voided, hold, date, moves, started_at, ended_at
        FROM games_attempt AS attempt JOIN games_deal AS deal ON deal.id = deal_id
        WHERE player_id = %s AND mode = '{Mode.DAILY}' AND started_at >= %s
            AND (date = %s OR status = '{Status.PLAYING}' AND expires_at > %s)
        ORDER BY started_at DESC, attempt.id"""
    since = calendar.opens_at(calendar.day_at(now) - timedelta(days=1))
    tries = defaultdict[str, list[Any]](list)
    attempt: Any  # with the deal's `game`
    for attempt in Attempt.objects.raw(query, [player.pk, since, calendar.day_at(now), now]):
        tries[attempt.game].append(attempt)
    return tries
