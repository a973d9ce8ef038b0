"""Today's deals as the home page shows them, in as many queries for nine games as for one."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Player
from clubs.standings import Place, places_by_entry
from faceup_engine.game import Game
from games import calendar, selectors
from games.models import Attempt, Deal, Mode, Status
from games.offer import offered
from leaderboards.periods import Span, period_around
from leaderboards.selectors import overview
from leaderboards.selectors.streaks import Streak

_OWN_FOR = timedelta(days=14)
_MOST_PLACES = 3


class Showing(NamedTuple):
    """What the viewer has made of one game."""

    is_own: bool = False  # played lately, in any mode
    in_play: Attempt | None = None  # in a day's first half hour, it may be yesterday's
    won_in_ms: int | None = None
    has_tried: bool = False
    rank: int | None = None
    places: tuple[Place, ...] = ()  # today's if they have a rank, or else this week's


class DailyCard(NamedTuple):
    game: Game
    deal: Deal | None
    lead: overview.Lead | None
    mine: Showing
    streak: Streak | None


def daily_cards(
    player: Player | None, streaks: dict[str, Streak], has_clubs: bool, now: datetime
) -> list[DailyCard]:
    """Games in play come first, then the player's own, each in the site's order."""
    games = offered()
    deals = Deal.objects.filter(daily__game__in=list(games), daily__date=now.date())
    by_game = {deal.game: deal for deal in deals.only("game", "par", "difficulty")}
    leads = overview.leads_on(now.date(), list(games))
    mine = _showings(player, list(games), has_clubs, now) if player else {}
    cards = [
        DailyCard(
            game, by_game.get(slug), leads.get(slug), mine.get(slug, Showing()), streaks.get(slug)
        )
        for slug, game in games.items()
    ]
    return sorted(cards, key=lambda card: (not card.mine.in_play, not card.mine.is_own))


def _showings(
    player: Player, games: list[str], has_clubs: bool, now: datetime
) -> dict[str, Showing]:
    today = now.date()
    own = selectors.games_played(player, since=now - _OWN_FOR)
    attempts = list(
        selectors.attempts_of(player).filter(
            Q(date=today) | Q(status=Status.PLAYING, expires_at__gt=now),
            mode=Mode.DAILY,
            started_at__gte=calendar.opens_at(today - timedelta(days=1)),
        )
    )
    periods = [today.isoformat(), period_around(today, Span.WEEK).name]
    entries = overview.entries_of(player, games, periods)
    ranks = overview.ranks_of([entry for entry in entries.values() if entry.win_id])
    places = places_by_entry(player, [*entries.values()]) if has_clubs and entries else {}

    def showing(slug: str) -> Showing:
        latest_first = [each for each in attempts if each.deal.game == slug]
        wins = [each for each in latest_first if each.status == Status.WON and not each.voided]
        entry = entries.get(slug)
        return Showing(
            is_own=slug in own,
            in_play=next((each for each in latest_first if each.status == Status.PLAYING), None),
            won_in_ms=wins[-1].elapsed_ms(now) if wins else None,
            has_tried=any(each.date == today for each in latest_first),
            rank=ranks.get(entry) if entry else None,
            places=tuple(places.get(entry, [])[:_MOST_PLACES]) if entry else (),
        )

    return {slug: showing(slug) for slug in games}
