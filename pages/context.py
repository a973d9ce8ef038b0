from typing import Any

from django.conf import settings
from django.http import HttpRequest

from common import clock
from faceup_engine.game import Game
from faceup_engine.refusals import SENTENCES
from faceup_engine.variants import GAMES
from games import calendar
from games.offer import offered
from pages import account_settings, assets
from pages.filters import LEVEL_NAMES

# Set by js/pages/every-page.js, so that a page which refreshes itself in another tab does not.
_GAME_COOKIE = "faceup_game"


def usual_game(request: HttpRequest) -> Game:
    """For a page whose address may name none: the game that this browser was last in."""
    games = offered()
    named = games.get(request.GET.get("game", ""))
    return named or games.get(request.COOKIES.get(_GAME_COOKIE, "")) or next(iter(games.values()))


def site(request: HttpRequest) -> dict[str, Any]:
    now = clock.now()
    return {
        "games": offered().values(),
        "every_game": GAMES.values(),
        "usual_game": usual_game(request),
        "refusals": SENTENCES,
        "levels": LEVEL_NAMES,
        "today": now.date(),
        "now_ms": int(now.timestamp() * 1000),
        "next_deal_ms": clock.ms_between(now, calendar.closes_at(now.date())),
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
        "assets": assets,
        "account_settings": account_settings.for_page(request, int(now.timestamp() * 1000)),
    }
