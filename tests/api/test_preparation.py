from datetime import timedelta

import pytest

from faceup_engine.notation import parse_line
from faceup_engine.rules import play_line
from faceup_solver.difficulty import is_trivial
from faceup_solver.process import difficulty_in_child
from faceup_solver.verdict import SolverFailed
from games import limits
from games.models import Daily, Deal, Reserve, SeedKind
from games.services import par_searches, preparation, supply
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import SARATOGA, best_line, reference
from tests.support.scenes import known_daily

DAY = NOON.date()


@pytest.fixture(autouse=True)
def _quick(settings, monkeypatch, clock):
    settings.PAR_SECONDS = 0.2
    settings.OFFERED_GAMES = ["saratoga"]
    monkeypatch.setattr(preparation, "_spare_time", preparation.SpareTime())


def publish_today():
    supply.publish(SARATOGA, DAY, *supply.certify(SARATOGA, SeedKind.SECRET, 1))
    return Daily.objects.get()


@pytest.mark.slow
def test_a_week_ahead_is_certified_rated_and_harder_at_the_weekend(bot, monkeypatch):
    monkeypatch.setattr(preparation.SpareTime, "SHARE_OF_THE_CLOCK", 2)
    # A turn is ten seconds on the clock, but does at least one job however busy the machine is.
    for _ in range(30):
        preparation.work_a_while()
    assert not supply.levels_short(SARATOGA)
    assert not Deal.objects.exclude(par_due=None).exists()
    week = Daily.objects.order_by("date")
    assert [daily.date for daily in week] == [DAY + timedelta(days) for days in range(8)]
    # Thursday to Wednesday. Today's is of any level.
    assert [daily.deal.difficulty for daily in week[1:]] == [3, 4, 5, 5, 1, 2, 2]
    for deal in (daily.deal for daily in week):
        assert play_line(SARATOGA, deal.start, parse_line(deal.solution)).is_won
        assert deal.par == len(deal.solution.split())
        assert deal.difficulty == difficulty_in_child(SARATOGA, deal.start)
        assert not is_trivial(SARATOGA, deal.start)
        assert len(deal.seed) > 128 // 4
    assert Reserve.objects.filter(seed_kind="secret").count() == supply.RESERVE
    for level in (1, 3, 5):
        attempt = bot.start(difficulty=level)
        assert (attempt["difficulty"], attempt["par"] > 52) == (level, True)


@pytest.mark.both_stacks
def test_par_is_absent_until_the_search_and_then_set_once(bot):
    attempt = bot.start(seed=1)
    assert attempt["par"] is attempt["difficulty"] is None
    assert (par_searches.set_due(), par_searches.set_due()) == (True, False)
    par = bot.get(f"/attempts/{attempt['id']}")["par"]
    assert 52 < par <= 1.1 * len(best_line("saratoga"))
    Deal.objects.update(par=par + 1)
    par_searches.set_par(Deal.objects.get(), 0.2)
    assert (bot.start(seed=1)["par"], par_searches.set_due()) == (par + 1, False)


def test_a_lost_deal_has_no_par_and_is_searched_once(bot):
    lost = next(seed for seed, row in reference("saratoga").items() if not row["best_line"])
    bot.start(seed=lost)
    assert par_searches.set_due()
    assert (bot.start(seed=lost)["par"], Deal.objects.get().par_due) == (None, None)


@pytest.mark.both_stacks
def test_dailies_come_first_and_a_greedy_player_last(bot, clock, monkeypatch):
    for seed in range(limits.PROMPT_PARS.count + 1):
        bot.start(seed=seed)
        clock.shift(1)
    Caller().start(seed="latest")
    daily = publish_today()
    order = []
    monkeypatch.setattr(par_searches, "set_par", lambda deal, _: order.append(deal.seed))
    while par_searches.set_due() or par_searches.set_early():
        pass
    assert order == [daily.deal.seed, "latest", *"9876543210", "10"]


def test_the_par_line_waits_until_the_day_is_final(bot, clock, client):
    publish_today()
    par_searches.set_due()
    live = bot.get("/dailies/saratoga/today")
    assert (live["par"] > 52, live["difficulty"] > 0, live["par_line"]) == (True, True, None)
    assert client.get(f"/daily/saratoga/{DAY}/par").status_code == 403
    clock.shift(13 * 3600)
    final = bot.get(f"/dailies/saratoga/{DAY}")
    assert bot.move(bot.start(seed=final["seed"]), *final["par_line"])["moves"] == live["par"]
    assert f"/daily/saratoga/{DAY}/par" in client.get(f"/leaderboards/saratoga?period={DAY}").text
    assert f"Par is {live['par']}" in client.get(f"/daily/saratoga/{DAY}/par").text


def test_a_solver_that_cannot_rate_costs_the_weekday_curve_and_not_the_daily(db, monkeypatch):
    def fail(*_):
        raise SolverFailed("out of memory")

    monkeypatch.setattr(supply, "difficulty_in_child", fail)
    supply.publish_ahead(SARATOGA)
    assert Daily.objects.exclude(deal__solution="").count() == 7


def test_with_no_spare_time_only_what_is_wanted_today_is_done(bot, monkeypatch):
    monkeypatch.setattr(preparation.SpareTime, "MOST_S", 0)
    supply.publish(SARATOGA, DAY + timedelta(1), *supply.certify(SARATOGA, SeedKind.SECRET, 1))
    for _ in range(2):
        preparation.work_a_while()
    assert Daily.objects.count() == 2
    assert Deal.objects.get(par__isnull=False).daily.date == DAY
    assert not Reserve.objects.exclude(deal__difficulty=None).exists()


def test_spare_time_is_spent_and_then_earned_back_slowly(monkeypatch):
    now = [0]
    monkeypatch.setattr(preparation.time, "monotonic", lambda: now[0])
    spare = preparation.SpareTime()

    def job():
        now[0] += 5
        return True

    def jobs_done():
        return sum(spare.run(job) for _ in range(100))

    assert jobs_done() == 5
    now[0] += 200
    assert jobs_done() == 0
    now[0] += 100
    assert jobs_done() == 1
    now[0] += 10**6
    assert jobs_done() == 5


@pytest.mark.parametrize(("games", "seconds"), [(2, 0.2), (16, 0.05)])
def test_many_late_dailies_share_their_time(bot, monkeypatch, games, seconds):
    known_daily("saratoga", DAY)
    Deal.objects.update(par_due=NOON)
    bot.start(seed=2)
    budgets = []
    monkeypatch.setattr(par_searches, "offered", lambda: ["saratoga"] * games)
    monkeypatch.setattr(par_searches, "set_par", lambda _, cpu_seconds: budgets.append(cpu_seconds))
    while par_searches.set_due():
        pass
    assert budgets == [seconds, 0.2]


def test_a_steady_call_for_pars_does_not_stop_the_coming_dailies(db, monkeypatch):
    monkeypatch.setattr(preparation, "_MAX_RUN_S", 0)
    monkeypatch.setattr(supply, "restock", lambda: None)
    monkeypatch.setattr(par_searches, "set_due", lambda: True)
    monkeypatch.setattr(supply, "publish_ahead", (worked_on := []).append)
    preparation.work_a_while()
    assert worked_on == [SARATOGA]
