"""Starting games and preparing deals cost the same on an old site as on a new one."""

from datetime import timedelta

from django.db import connection

from accounts.models import Player
from accounts.services import erasure
from faceup_engine import deal
from games import selectors
from games.models import Attempt, Daily, Deal, LogEntry, SeedKind
from games.services import attempts, deals, par_searches, past_week, reserve, supply
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.costs import steps_of
from tests.support.deals import SARATOGA
from tests.support.scenes import known_daily, reserve_known


def add_history(player, days):
    """For each day a daily, a practice deal and a pasted layout, all played and long over."""
    made = []
    for back in days:
        same = {"game": "saratoga", "board": {}, "fingerprint": str(back), "difficulty": 1}
        made.append(Deal(seed=f"daily-{back}", live_until=NOON - timedelta(back), **same))
        made += [Deal(seed=f"old-{back}", for_practice=True, **same), Deal(**same)]
    Deal.objects.bulk_create(made)
    Daily.objects.bulk_create(
        Daily(game="saratoga", date=each.live_until.date(), deal=each) for each in made[::3]
    )
    over = {"board": {}, "started_at": NOON - timedelta(9), "status": "won", "mode": "practice"}
    Attempt.objects.bulk_create(Attempt(player=player, deal=each, **over) for each in made)


def test_nothing_goes_through_the_history(clock, bot, settings, monkeypatch):
    settings.OFFERED_GAMES, settings.PAST_WEEK = ["saratoga"], True
    monkeypatch.setattr(supply, "RESERVE", 1)
    monkeypatch.setattr(reserve, "_REUSABLE", 20)
    monkeypatch.setattr(reserve, "request_deals", lambda *_: None)
    player = Player.objects.get(pk=bot.id)
    known_daily("saratoga", NOON.date(), "1")
    reserve_known("saratoga", "2")
    reserve_known("saratoga", "4", kind=SeedKind.NUMBERED)
    pasted = deals.deal_with_layout(SARATOGA, deal(SARATOGA, 9))
    work = {
        "pars that are due": par_searches.set_due,
        "later pars": par_searches.set_early,
        "the reserves": supply.restock,
        "the levels": lambda: supply.levels_short(SARATOGA),
        "the coming week": lambda: supply.days_to_publish(SARATOGA),
        "the past week": lambda: past_week.days_missing(SARATOGA),
        "expiry": attempts.expire_overdue,
        "random practice": lambda: reserve._unseen_by(player, SARATOGA, None),
        "a level that has run out": lambda: reserve._unseen_by(player, SARATOGA, 5),
        "a race's deal": lambda: reserve.has_for_race(SARATOGA, is_rated=False),
        "a pasted layout": lambda: deals.deal_with_layout(SARATOGA, pasted.start),
        "the live deals": lambda: Deal.live_originals(NOON),
        "a daily in play": lambda: selectors.daily_in_play(player, SARATOGA, NOON),
        "a daily": lambda: bot.get("/dailies/saratoga/today"),
    }
    add_history(player, range(2, 32))
    young = {name: steps_of(each) for name, each in work.items()}
    add_history(player, range(32, 302))
    old = {name: steps_of(each) for name, each in work.items()}
    assert {name: (young[name], old[name]) for name in work if old[name] > 1.2 * young[name]} == {}


def test_a_deleted_players_long_log_is_erased_in_short_writes(bot, monkeypatch):
    monkeypatch.setattr(attempts, "_ERASED_AT_ONCE", 200)
    kept = Caller()
    for player in (bot, kept):
        player.move(player.start(seed=1), *["draw"] * 550)
    erased = []

    def count_rows(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith('DELETE FROM "games_logentry"'):
            erased.append(context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(count_rows):
        erasure.erase(Player.objects.get(pk=bot.id))
    assert (max(erased), sum(erased), LogEntry.objects.count()) == (200, 550, 550)
