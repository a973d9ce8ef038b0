from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from accounts.services import tokens
from common import clock
from games import selectors
from games.engine.variants import GAMES
from games.models import Status
from leaderboards.selectors.records import profile_json
from pages import charts
from pages.views.base import page

HISTORY_PAGE = 20
TREND_WINS = 30


@page
def profile(request: HttpRequest) -> HttpResponse:
    player, now = viewer(request), clock.now()
    if player is None:
        return render(request, "pages/profile.html")
    attempts, record = selectors.attempts_of(player), profile_json(player, now)
    wins = attempts.filter(status=Status.WON, assisted=False)
    history = Paginator(attempts, HISTORY_PAGE).get_page(request.GET.get("page"))
    context = {
        "streak": record["streaks"]["all"],
        "records": [
            {
                "game": game,
                **record["statistics"][slug],
                "streak": record["streaks"][slug],
                "rating": record["ratings"].get(slug),
                "trend": charts.trend(
                    [win.elapsed_ms(now) for win in wins.filter(deal__game=slug)[:TREND_WINS]][::-1]
                ),
            }
            for slug, game in GAMES.items()
        ],
        "holders": [player, *player.bots.order_by("created_at")],
        "tokens": tokens.managed_by(player),
        "history": history,
        "rows": [(attempt, selectors.attempt_summary(attempt, now)) for attempt in history],
    }
    return render(request, "pages/profile.html", context)
