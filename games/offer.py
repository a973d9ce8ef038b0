"""Which games the host offers. Only these can be started. Stored games of any in `GAMES` open."""

from datetime import date

from django.conf import settings

from common.errors import Code, Refusal
from faceup_engine.game import Game
from faceup_engine.variants import GAMES

_USUALLY_FEATURED = ("bakers-dozen", "saratoga")


def offered() -> dict[str, Game]:
    """By slug, in the order that players see them. Never empty."""
    chosen = settings.OFFERED_GAMES or GAMES
    return {slug: game for slug, game in GAMES.items() if slug in chosen}


def featured_on(day: date) -> Game:
    """The game whose daily leads the site. The host's choices take turns, a day each."""
    games = offered()
    turns = [games[slug] for slug in settings.FEATURED_GAMES or _USUALLY_FEATURED if slug in games]
    return turns[day.toordinal() % len(turns)] if turns else next(iter(games.values()))


def require_offered(slug: str) -> None:
    if slug not in offered():
        message = f"This site does not offer {GAMES[slug].name} at present. {choices()}"
        raise Refusal(Code.NOT_FOUND, message)


def choices() -> str:
    """A sentence for someone who has named a game that they cannot have."""
    return f"Choose from: {', '.join(offered())}."
