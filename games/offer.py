"""Which games the host offers. Only these can be started. Stored games of any in `GAMES` open."""

from django.conf import settings

from common.errors import Code, Refusal
from faceup_engine.game import Game
from faceup_engine.variants import GAMES


def offered() -> dict[str, Game]:
    """By slug, in the order that players see them. Never empty."""
    chosen = settings.OFFERED_GAMES or GAMES
    return {slug: game for slug, game in GAMES.items() if slug in chosen}


def require_offered(slug: str) -> None:
    if slug not in offered():
        message = f"This site does not offer {GAMES[slug].name} at present. {choices()}"
        raise Refusal(Code.NOT_FOUND, message)


def choices() -> str:
    """A sentence for someone who has named a game that they cannot have."""
    return f"Choose from: {', '.join(offered())}."
