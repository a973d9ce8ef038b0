from typing import Any

from django.conf import settings
from django.http import HttpRequest

from common import clock
from faceup_engine.refusals import SENTENCES
from faceup_engine.variants import GAMES
from games import calendar
from pages import assets
from pages.filters import LEVEL_NAMES


def site(request: HttpRequest) -> dict[str, Any]:
    now = clock.now()
    return {
        "games": GAMES.values(),
        "default_game": next(iter(GAMES.values())),
        "refusals": SENTENCES,
        "levels": LEVEL_NAMES,
        "today": now.date(),
        "now_ms": int(now.timestamp() * 1000),
        "next_deal_ms": clock.ms_between(now, calendar.closes_at(now.date())),
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
        "assets": assets,
    }
