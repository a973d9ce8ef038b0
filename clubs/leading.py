"""Which game's daily comes first, for a club and for a player."""

from collections.abc import Iterable
from datetime import date

from accounts.models import Player
from clubs.models import Club
from clubs.selectors import club_summaries
from faceup_engine.game import Game
from games.offer import featured_on, offered


def club_game(club: Club, day: date) -> Game:
    return first_chosen([club.game], day)


def leading_game(player: Player | None, day: date) -> Game:
    """Of several clubs that have chosen a game, the one that the player joined first decides."""
    return first_chosen((club.game for club in club_summaries(player)) if player else (), day)


def first_chosen(choices: Iterable[str | None], day: date) -> Game:
    """A choice lapses while the host does not offer its game. With none, the featured one leads."""
    games = offered()
    return next((games[slug] for slug in choices if slug and slug in games), featured_on(day))
