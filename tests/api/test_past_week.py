from datetime import timedelta
from itertools import cycle

import pytest

from faceup_engine.notation import parse_line
from faceup_solver.verdict import LEVELS, Certificate
from games import calendar
from games.models import Attempt, Daily, Deal
from games.services import past_week, preparation, supply
from tests.conftest import NOON
from tests.support import stock
from tests.support.deals import SARATOGA, seeds_with_lines
from tests.support.scenes import known_daily

DAY = NOON.date()
WEEK = [DAY - timedelta(back) for back in range(1, 8)]


@pytest.fixture(autouse=True)
def _new_site(settings, monkeypatch, clock):
    """Deals come ready certified, at each level in turn. Their pars are searched for."""
    settings.PAST_WEEK, settings.PAR_SECONDS, settings.OFFERED_GAMES = True, 0.2, ["saratoga"]
    rows = (row for row in stock.rows() if row["game"] == "saratoga")
    rated = zip((Certificate(row["seed"], parse_line(row["line"])) for row in rows), cycle(LEVELS))
    rated = iter([*rated])
    monkeypatch.setattr(supply, "rated_for_dailies", lambda _: rated)


def real_dailies(*days_ago):
    for back, seed in zip(days_ago, seeds_with_lines("saratoga"), strict=False):
        known_daily("saratoga", DAY - timedelta(back), seed)


def listed():
    final = Daily.objects.filter(game="saratoga", deal__live_until__lte=NOON)
    return [*final.order_by("-date").values_list("date", flat=True)]


@pytest.mark.both_stacks
def test_it_is_played_as_practice_at_par_and_has_no_results(bot, client, monkeypatch):
    real_dailies(0)
    monkeypatch.setattr(supply, "restock", lambda: None)
    monkeypatch.setattr(preparation.SpareTime, "MOST_S", 0)
    monkeypatch.setattr(preparation, "_spare_time", preparation.SpareTime())
    monkeypatch.setattr(preparation, "_head_start", preparation.HeadStart())
    preparation.work_a_while()
    assert (listed(), past_week.days_missing(SARATOGA)) == (WEEK, [])
    assert not Attempt.objects.exists()
    archive = client.get("/archive/saratoga").text
    assert all(f"/daily/saratoga/{day}" in archive for day in WEEK)
    shown = [bot.get(f"/dailies/saratoga/{day}") for day in WEEK]
    assert [daily["difficulty"] for daily in shown] == [2, 1, 5, 5, 4, 3, 2]  # from Tuesday back
    for day, daily in zip(WEEK, shown, strict=True):
        won = bot.move(bot.start(daily=str(day)), *daily["par_line"])
        assert (won["status"], won["mode"], won["moves"]) == ("won", "practice", daily["par"])
    assert not Attempt.objects.filter(awaits_tally=True).exists()
    board = client.get(f"/leaderboards/saratoga?period={WEEK[0]}").text
    assert f"/daily/saratoga/{WEEK[0]}/par" in board
    # The deals that were left over are as secret as any coming daily.
    coming = Deal.objects.filter(daily__date__gt=DAY)
    assert {deal.is_live(NOON) for deal in coming} == {True}


def test_yesterdays_waits_until_its_day_is_final(db, clock):
    clock.move_to(calendar.opens_at(DAY) + timedelta(minutes=29))
    real_dailies(0)
    past_week.fill(SARATOGA)
    assert (listed(), past_week.days_missing(SARATOGA)) == (WEEK[1:], [])
    clock.shift(timedelta(minutes=1))
    assert past_week.days_missing(SARATOGA) == WEEK[:1]
    clock.shift(timedelta(days=30))  # a week that was begun is finished, and never grows
    assert past_week.days_missing(SARATOGA) == WEEK[:1]


@pytest.mark.parametrize(
    ("days_ago", "missing"), [((), ()), ((-1,), ()), ((0, 3), range(4, 11)), ((0, 2, 8), ())]
)
def test_it_lies_before_the_first_daily_and_an_older_site_has_none(db, days_ago, missing):
    real_dailies(*days_ago)
    assert past_week.days_missing(SARATOGA) == [DAY - timedelta(back) for back in missing]


def test_a_host_can_do_without_it(db, settings):
    real_dailies(0)
    settings.PAST_WEEK = False
    assert past_week.days_missing(SARATOGA) == []


@pytest.mark.slow
@pytest.mark.both_stacks
def test_two_workers_make_one_week(at_once):
    real_dailies(0)
    at_once(*[lambda: past_week.fill(SARATOGA)] * 2)
    assert listed() == WEEK
    assert Daily.objects.filter(date__lt=DAY, deal__par__gt=52).count() == len(WEEK)
