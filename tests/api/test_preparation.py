from datetime import timedelta

import pytest

from faceup_engine.notation import parse_line
from faceup_engine.rules import play_line
from faceup_solver.beam import find_win
from faceup_solver.process import difficulty_in_child
from faceup_solver.verdict import SolverFailed
from games import limits
from games.models import Daily, Deal, Reserve
from games.services import dailies, deals, pars, preparation
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import SARATOGA, best_line, reference

DAY = NOON.date()


@pytest.fixture(autouse=True)
def _quick(settings, monkeypatch, clock):
    settings.PAR_SECONDS = 0.2
    monkeypatch.setattr(preparation, "GAMES", {"saratoga": SARATOGA})
    monkeypatch.setattr(preparation, "RACE_RESERVE", 2)


@pytest.mark.slow
def test_a_week_ahead_is_certified_rated_and_harder_at_the_weekend(bot):
    # A turn is five seconds on the clock, but does at least one job however busy the machine is.
    for _ in range(30):
        preparation.work_a_while()
    assert not list(preparation.shortages())
    assert not Deal.objects.exclude(par_due=None).exists()
    week = Daily.objects.order_by("date")
    assert [daily.date for daily in week] == [DAY + timedelta(days) for days in range(8)]
    # Thursday to Wednesday. Today's was made on demand.
    assert [daily.deal.difficulty for daily in week[1:]] == [3, 4, 5, 5, 1, 2, 2]
    for deal in (daily.deal for daily in week):
        assert play_line(SARATOGA, deal.start, parse_line(deal.solution)).is_won
        assert deal.par == len(deal.solution.split())
        assert deal.difficulty == difficulty_in_child(SARATOGA, deal.start)
        assert find_win(SARATOGA, deal.start, width=1) is None
        assert len(deal.seed) > 128 // 4
    assert Reserve.objects.filter(seed_kind="secret").count() == 2
    for level in (1, 3, 5):
        attempt = bot.start(difficulty=level)
        assert (attempt["difficulty"], attempt["par"] > 52) == (level, True)


@pytest.mark.both_stacks
def test_par_is_absent_until_the_search_and_then_set_once(bot):
    attempt = bot.start(seed=1)
    assert attempt["par"] is attempt["difficulty"] is None
    assert (pars.set_next(), pars.set_next()) == (True, False)
    par = bot.get(f"/attempts/{attempt['id']}")["par"]
    assert 52 < par <= 1.1 * len(best_line("saratoga"))
    Deal.objects.update(par=par + 1)
    pars.set_par(Deal.objects.get())
    assert (bot.start(seed=1)["par"], pars.set_next()) == (par + 1, False)


def test_a_lost_deal_has_no_par_and_is_searched_once(bot):
    lost = next(seed for seed, row in reference("saratoga").items() if not row["best_line"])
    bot.start(seed=lost)
    assert pars.set_next()
    assert (bot.start(seed=lost)["par"], Deal.objects.get().par_due) == (None, None)


@pytest.mark.both_stacks
def test_dailies_come_first_and_a_greedy_player_last(bot, clock, monkeypatch):
    for seed in range(limits.PROMPT_PARS.count + 1):
        bot.start(seed=seed)
        clock.shift(1)
    Caller().start(seed="latest")
    daily = dailies.publish(SARATOGA, DAY)
    order = []
    monkeypatch.setattr(pars, "set_par", lambda deal: order.append(deal.seed))
    while pars.set_next():
        pass
    assert order == [daily.deal.seed, "latest", *"9876543210", "10"]


def test_the_par_line_waits_until_the_day_is_final(bot, clock, client):
    dailies.publish(SARATOGA, DAY)
    pars.set_next()
    live = bot.get("/dailies/saratoga/today")
    assert (live["par"] > 52, live["difficulty"] > 0, live["par_line"]) == (True, True, None)
    assert client.get(f"/daily/saratoga/{DAY}/par").status_code == 403
    clock.shift(13 * 3600)
    final = bot.get(f"/dailies/saratoga/{DAY}")
    assert bot.move(bot.start(seed=final["seed"]), *final["par_line"])["moves"] == live["par"]
    assert f"/daily/saratoga/{DAY}/par" in client.get(f"/leaderboards/saratoga?period={DAY}").text
    assert f"Par is {live['par']}" in client.get(f"/daily/saratoga/{DAY}/par").text


@pytest.mark.both_stacks
def test_a_difficulty_out_of_stock_is_a_503_or_a_deal_that_others_have_had(bot):
    asked = {"game": "saratoga", "difficulty": 2}
    assert bot.refused("POST", "/attempts", asked)["retry_after"] == 3
    deals.add_to_reserve(SARATOGA, deals.SeedKind.NUMBERED, 2)
    assert bot.start(difficulty=2)["seed"] == Caller().start(difficulty=2)["seed"]
    assert bot.refused("POST", "/attempts", asked)["code"] == "unavailable"
    assert bot.refused("POST", "/attempts", {**asked, "seed": 1})["code"] == "invalid_request"


def test_a_broken_compiled_solver_costs_the_weekday_curve_and_not_the_daily(db, monkeypatch):
    def fail(*_):
        raise SolverFailed("no compiler")

    monkeypatch.setattr(deals, "certify_at_level_in_child", fail)
    dailies.publish_ahead(SARATOGA, DAY + timedelta(1))
    assert Daily.objects.get().deal.solution
