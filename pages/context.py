from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts.authentication import viewer
from clubs.leading import first_chosen
from common import clock
from common.http.origins import site_of
from faceup_engine.game import Game
from faceup_engine.refusals import SENTENCES
from faceup_engine.variants import GAMES
from games import calendar
from games.offer import offered
from pages import account_settings, assets
from pages.filters import LEVEL_NAMES
from pages.previews import words
from puzzles.selectors import games_with_puzzles

# Set by js/pages/every-page.js, so that a page which refreshes itself in another tab does not.
_GAME_COOKIE = "faceup_game"
# For a page that gives no preview of its own, by the first part of its address.
_SECTIONS = {
    "race": words.of_section("Race", "One fresh deal for all. The first to finish wins."),
    "puzzles": words.of_section("Puzzles", "Get one card home in a few moves."),
    "clubs": words.PRIVATE_CLUB,
    "seasons": words.PRIVATE_SEASON,
    "tournaments": words.of_section("Tournaments", "The same fresh deals, at your own pace."),
}


def usual_game(request: HttpRequest) -> Game:
    """For a page whose address may name none: the game that this browser was last in.

    The home page is in the player's leading game, so following a club's choice costs no query.
    """
    named, last = request.GET.get("game"), request.COOKIES.get(_GAME_COOKIE)
    return first_chosen([named, last], calendar.today())


def base_context(request: HttpRequest) -> dict[str, Any]:
    """The context that every page needs, error pages included."""
    player = viewer(request)
    return {
        "site": site_of(request),
        "player_id": player.id if player else "",
        "is_closed": settings.INVITATION_ONLY,
        "is_outside": settings.INVITATION_ONLY and player is None,
    }


def site(request: HttpRequest) -> dict[str, Any]:
    now = clock.now()
    today = calendar.day_at(now)
    next_deals_at = calendar.closes_at(today)
    return {
        **base_context(request),
        "preview": _SECTIONS.get(request.path_info.split("/")[1], words.HOME),
        "games": [*offered().values()],
        "has_puzzles": bool(games_with_puzzles()),
        "every_game": GAMES.values(),
        "usual_game": usual_game(request),
        "refusals": SENTENCES,
        "levels": LEVEL_NAMES,
        "today": today,
        "now_ms": int(now.timestamp() * 1000),
        "next_deals_at": next_deals_at,
        "next_deals_ms": clock.ms_between(now, next_deals_at),
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
        "assets": assets,
        "account_settings": account_settings.for_page(request, int(now.timestamp() * 1000)),
    }
