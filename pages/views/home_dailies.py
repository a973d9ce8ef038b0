"""The home page's dailies: the one that leads, yesterday's, the player's others, and the rest."""

from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.urls import reverse

from accounts.models import Player
from clubs.leading import first_chosen
from clubs.selectors import ClubSummary
from common import sql
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games import calendar
from games.offer import featured_on, offered
from pages.views.own_dailies import OwnDaily, Stage, own_dailies
from pages.views.who_played import Turnout, who_played

_LATELY = timedelta(days=14)


class Today(NamedTuple):
    game: Game
    url: str
    own: OwnDaily | None


class Yesterday(NamedTuple):
    game: Game
    own: OwnDaily
    turnout: Turnout
    review_opens_at: datetime | None  # if it is yet to


class Rated(NamedTuple):
    par: int | None
    difficulty: int | None


def dailies_for(player: Player | None, clubs: list[ClubSummary], now: datetime) -> dict[str, Any]:
    today, games = calendar.day_at(now), offered()
    yesterday, choices = today - timedelta(1), [club.game for club in clubs]
    leading = first_chosen(choices, today)
    played = _played_lately(player, now) if player else []
    own = own_dailies(player, yesterday, now) if player and played else {}
    todays, yesterdays = own.get(today, {}), own.get(yesterday, {})
    unfinished = [slug for slug, each in yesterdays.items() if each.stage is Stage.IN_PLAY]

    def daily(slug: str) -> Today:
        # Without a date, the address leads to yesterday's game while that is in play.
        where = [slug, today.isoformat()] if slug in unfinished else [slug]
        return Today(games[slug], reverse("daily", args=where), todays.get(slug))

    def is_not_in_play(slug: str) -> bool:
        return slug not in todays or todays[slug].stage is not Stage.IN_PLAY

    # One who plays whichever game leads has not made each of those their own.
    led = {day: first_chosen(choices, day).slug for day in {day for _, day in played} if day}
    chosen = {slug for slug, day in played if not day or slug != led[day]}
    theirs = {*chosen, *todays, *choices, featured_on(today).slug} - {leading.slug}
    others = sorted((slug for slug in games if slug in theirs), key=is_not_in_play)
    club = _club_for(leading, clubs)
    return {
        "game": leading,
        "lead": daily(leading.slug),
        "deal": _rated(leading, today),
        "chosen_by": club if club and club.game == leading.slug else None,
        "turnout": who_played(leading, today, player, club),
        "unfinished": [(GAMES[slug], yesterdays[slug]) for slug in unfinished],
        "yesterday": _yesterday(player, clubs, yesterdays, yesterday, now),
        "others": [*map(daily, others)],
        "folded": {slug: games[slug] for slug in games if slug not in (leading.slug, *others)},
    }


def _played_lately(player: Player, now: datetime) -> list[tuple[str, date | None]]:
    """Games in any mode. A daily comes with its day."""
    query = """
        SELECT DISTINCT game, date FROM games_attempt JOIN games_deal AS deal ON deal.id = deal_id
        WHERE player_id = %s AND started_at >= %s"""
    return sql.select(query, [player.pk, now - _LATELY])


def _club_for(game: Game, clubs: list[ClubSummary]) -> ClubSummary | None:
    """The one that chose the game, or else the first that the player joined."""
    return min(clubs, key=lambda club: club.game != game.slug, default=None)


def _rated(game: Game, day: date) -> Rated | None:
    """None while the deal is being made."""
    query = """
        SELECT par, difficulty FROM games_daily JOIN games_deal AS deal ON deal.id = deal_id
        WHERE games_daily.game = %s AND date = %s"""
    return next((Rated(*row) for row in sql.select(query, [game.slug, day])), None)


def _yesterday(
    player: Player | None,
    clubs: list[ClubSummary],
    own: dict[str, OwnDaily],
    day: date,
    now: datetime,
) -> Yesterday | None:
    """In the game that led, or else in the first that they played."""
    over = [slug for slug, each in own.items() if each.stage is not Stage.IN_PLAY]
    if not over:
        return None
    game = first_chosen((club.game for club in clubs), day)
    if game.slug not in over:
        game = GAMES[over[0]]
    turnout, final_at = (
        who_played(game, day, player, _club_for(game, clubs)),
        calendar.final_at(day),
    )
    return Yesterday(game, own[game.slug], turnout, final_at if now < final_at else None)
