from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from games import calendar
from games.models import Attempt
from games.services import attempts
from leaderboards.services.tally import sweep
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.scenes import known_daily

pytestmark = pytest.mark.both_stacks

DAY = NOON.date()
MIDNIGHT = NOON + timedelta(hours=12)


@pytest.fixture
def line(clock, db):
    return known_daily("saratoga", DAY)


def test_a_live_daily_keeps_its_secrets(line, bot):
    known_daily("saratoga", DAY + timedelta(1), "2")
    daily = bot.get("/dailies/saratoga/today")
    assert (daily["date"], daily["final_at"]) == ("2030-03-13", "2030-03-14T00:30:00.000Z")
    assert daily["seed"] is bot.start(daily="today")["seed"] is bot.start(seed=1)["seed"] is None
    assert "board" not in daily
    for day in ("2030-03-14", "2030-03-12", "9999-12-31"):
        assert bot.refused("GET", f"/dailies/saratoga/{day}")["status"] == 404
        assert bot.refused("POST", "/attempts", {"game": "saratoga", "daily": day})["status"] == 404


def test_an_attempt_in_play_is_returned_with_its_clock(line, clock, bot):
    first = bot.start(daily="today")
    clock.shift(9)
    again = bot.send("POST", "/attempts/", {"game": "saratoga", "daily": "2030-03-13"})
    assert (again.status_code, again.json()["id"], again.json()["elapsed_ms"]) == (
        200,
        first["id"],
        9000,
    )


def test_starting_twice_at_once_makes_one_attempt(at_once):
    known_daily("saratoga", calendar.today())
    start = partial(Caller().start, daily="today")
    assert len({attempt["id"] for attempt in at_once(*[start] * 5)}) == 1


def test_a_win_just_after_midnight_belongs_to_the_day_before(line, clock, bot):
    known_daily("saratoga", DAY + timedelta(1), "2")
    clock.move_to(MIDNIGHT - timedelta(minutes=1))
    old = bot.start(daily="today")
    clock.move_to(MIDNIGHT + timedelta(minutes=1))
    new = bot.start(daily="today")
    assert bot.start(daily="2030-03-13")["id"] == old["id"]
    late = Caller().refused("POST", "/attempts", {"game": "saratoga", "daily": "2030-03-13"})
    assert (late["status"], late["code"]) == (403, "deal_is_live")
    bot.move(old, *line)
    sweep()
    assert bot.get("/leaderboards/saratoga/2030-03-13?league=bots")["me"]["elapsed_ms"] == 120_000
    assert bot.get("/leaderboards/saratoga/today?league=bots")["count"] == 0
    assert bot.get(f"/attempts/{new['id']}") == new
    assert new["first"]


def test_at_half_past_the_day_is_final_with_or_without_a_worker(line, clock, bot):
    attempt = bot.move(bot.start(daily="today"), *line[:10])
    assert attempt["replay"] is None
    clock.move_to(MIDNIGHT + timedelta(minutes=30))
    assert bot.bad_move(attempt, *line[10:])["code"] == "attempt_over"
    before_sweep = bot.get(f"/attempts/{attempt['id']}")
    assert (before_sweep["status"], before_sweep["seed"]) == ("expired", "1")
    clock.shift(100)
    attempts.expire_overdue()
    assert Attempt.objects.get().status == "expired"
    assert bot.get(f"/attempts/{attempt['id']}") == before_sweep

    carried = bot.ok("POST", f"/replays/{before_sweep['replay']}/practice")
    assert (carried["mode"], carried["board"]) == ("practice", attempt["board"])
    bot.move(carried, *line[10:])
    assert bot.move(bot.start(daily="2030-03-13"), *line)["mode"] == "practice"
    sweep()
    assert bot.get("/leaderboards/saratoga/all?league=bots")["count"] == 0
    assert bot.get("/me")["streaks"]["all"] == {"current": 0, "best": 0}


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Europe/London", "Pacific/Kiritimati"])
def test_today_is_the_same_in_every_zone_across_a_clock_change(clock, bot, settings, zone):
    settings.TIME_ZONE = zone
    for seed, day in (
        ("1", datetime(2030, 3, 10, tzinfo=UTC)),
        ("2", datetime(2030, 3, 31, tzinfo=UTC)),
    ):
        known_daily("saratoga", day.date(), seed)
        for hour in (0, 2, 11, 23):
            clock.move_to(day.replace(hour=hour).astimezone(ZoneInfo(zone)))
            assert bot.get("/dailies/saratoga/today")["date"] == day.date().isoformat()
