"""The day turns at the host's midnight, and no change of zone disturbs a day that has begun."""

import random
from datetime import UTC, date, datetime, timedelta
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps

from games import calendar
from games.models import Daily, DayTurn, DayZone, Deal
from games.services import day_zone
from games.turns import Turns
from leaderboards.models import Win
from leaderboards.services.tally import sweep
from tests.conftest import NOON
from tests.support.calm_zone import calm_zone
from tests.support.scenes import known_daily

DAY, HOUR, INSTANT = NOON.date(), timedelta(hours=1), timedelta(milliseconds=1)
EAST, WEST = ZoneInfo("Pacific/Kiritimati"), ZoneInfo("Etc/GMT+12")  # 26 hours apart
LOS_ANGELES = ZoneInfo("America/Los_Angeles")
# Havana's clocks skip midnight on 10 March 2030, as Los Angeles loses an hour.
ZONES = [EAST, WEST, LOS_ANGELES, *map(ZoneInfo, ["UTC", "America/Havana", "Asia/Kathmandu"])]


@pytest.mark.parametrize(
    ("zone", "day", "opens", "hours"),
    [
        ("America/Los_Angeles", "2030-03-10", "2030-03-10T08:00Z", 23),
        ("America/Los_Angeles", "2030-11-03", "2030-11-03T07:00Z", 25),
        ("America/Havana", "2024-03-10", "2024-03-10T05:00Z", 23),  # it has no midnight
        ("America/Havana", "2024-11-03", "2024-11-03T04:00Z", 25),  # it has two
        ("America/Santiago", "2024-04-06", "2024-04-06T03:00Z", 25),  # midnight becomes 23:00
        ("Australia/Lord_Howe", "2024-10-06", "2024-10-05T13:30Z", 23.5),
        ("Pacific/Apia", "2011-12-30", "2011-12-30T10:00Z", 18),  # Samoa left this date out
    ],
)
def test_a_day_on_which_the_clocks_change(zone, day, opens, hours):
    day, opens = date.fromisoformat(day), datetime.fromisoformat(opens)
    closes = opens + hours * HOUR
    turns = Turns(ZoneInfo(zone)).fixed(opens - 30 * HOUR, until=closes)
    found = map(turns.day_at, (opens - INSTANT, opens, closes - INSTANT, closes))
    assert [(each - day).days for each in found] == [-1, 0, 0, 1]


@pytest.mark.parametrize("zone", [EAST, WEST])
def test_the_first_and_last_dates_can_be_asked_about(zone):
    for turns in (Turns(zone), Turns(zone).fixed(NOON, NOON)):
        assert turns.opens_at(date.min) < NOON < turns.opens_at(date.max)


@pytest.mark.parametrize("seed", range(4))
def test_no_change_of_zone_loses_repeats_reopens_or_shortens_a_day(db, clock, settings, seed):
    dice, now = random.Random(seed), NOON - timedelta(8)
    clock.move_to(now)
    settings.DAY_ZONE = zone = dice.choice(ZONES)
    day_zone.keep(zone)
    promised, latest = {}, calendar.today()
    for _ in range(60):
        before, turn = calendar._turns(), calendar.closes_at(latest)
        _publish_a_week()  # by a worker that has yet to hear of the next change
        moments = [turn - HOUR, turn - INSTANT, turn, now + dice.random() * 9 * HOUR, now]
        moments += [now + timedelta(4)] * (dice.random() < 0.2)  # it was down, or is restored
        clock.move_to(now := max(now, dice.choice(moments)))
        calendar.follow(None)
        settings.DAY_ZONE = dice.choice(ZONES)  # each process may have its own
        if is_starting := dice.random() < 0.5:
            zone = settings.DAY_ZONE
        day_zone.keep(zone if is_starting else None)

        today = latest = calendar.today()
        assert calendar.opens_at(today) <= now < calendar.closes_at(today)
        for moment in (now, now + HOUR):
            assert (day := before.day_at(moment)) == calendar.day_at(moment)
            assert before.opens_at(day + timedelta(1)) == calendar.closes_at(day)
        for day in (today - timedelta(back) for back in range(9)):
            promised.setdefault(day, (before.opens_at(day), before.opens_at(day + timedelta(1))))
        for day, (opens, closes) in promised.items():
            assert (calendar.opens_at(day), calendar.closes_at(day)) == (opens, closes)
            assert 18 * HOUR <= closes - opens <= 36 * HOUR
        for day, live_until in Daily.objects.values_list("date", "deal__live_until"):
            assert live_until == calendar.final_at(day)
        settled = today + timedelta(7)
        assert calendar.opens_at(settled) == Turns(zone).opens_at(settled)
    assert len(promised) == (max(promised) - min(promised)).days + 1


def _publish_a_week():
    published = set(Daily.objects.values_list("date", flat=True))
    for day in {calendar.today() + timedelta(ahead) for ahead in range(8)} - published:
        live = {"live_until": calendar.final_at(day), "verdict": "winnable"}
        deal = Deal.objects.create(game="saratoga", seed=str(day), board={}, **live)
        Daily.objects.create(game="saratoga", date=day, deal=deal)


@pytest.mark.both_stacks
def test_a_site_from_before_the_setting_moves_west_with_a_game_in_play(bot, clock, settings):
    line = known_daily("saratoga", DAY)
    known_daily("saratoga", DAY + timedelta(1), "2")
    attempt = bot.start(daily="today")
    settings.DAY_ZONE = LOS_ANGELES
    import_module("games.migrations.0011_turns_of_the_day").keep_utc(apps, None)
    day_zone.keep(LOS_ANGELES)

    clock.move_to(datetime(2030, 3, 14, 0, 29, tzinfo=UTC))
    assert bot.move(attempt, *line)["status"] == "won"
    sweep()
    assert Win.objects.get().date == DAY
    clock.move_to(datetime(2030, 3, 15, 6, 59, tzinfo=UTC))  # 23:59 on the 14th
    daily = bot.get("/dailies/saratoga/today")
    assert (daily["date"], daily["seed"]) == ("2030-03-14", None)
    assert daily["final_at"] == "2030-03-15T07:30:00.000Z"
    assert bot.start(daily="today")["mode"] == "daily"
    assert bot.start(daily=str(DAY))["mode"] == "practice"


def test_a_new_site_begins_in_its_zone_and_asks_the_database_nothing(
    db, clock, settings, django_assert_num_queries
):
    settings.DAY_ZONE = EAST
    day_zone.keep(EAST)
    settings.DAY_ZONE = WEST
    calendar.follow(None)
    day_zone.read()
    with django_assert_num_queries(0):
        assert calendar.today() == date(2030, 3, 14)
        assert calendar.closes_at(calendar.today()) == NOON + 22 * HOUR
        clock.shift(timedelta(400))
        assert calendar.today() == date(2030, 3, 14) + timedelta(400)


def test_a_stored_turn_outlasts_a_correction_of_its_zones_rules(db, clock):
    DayZone.objects.create(pk=1, name="UTC")
    DayTurn.objects.create(day=DAY, opens_at=NOON - 11 * HOUR)
    day_zone.keep()
    assert calendar.opens_at(DAY) == NOON - 11 * HOUR


@pytest.mark.both_stacks
def test_servers_that_start_at_once_with_different_zones_agree(at_once, clock):
    at_once(*(lambda zone=zone: day_zone.keep(zone) for zone in ZONES))
    assert DayZone.objects.get().name in [zone.key for zone in ZONES]
    turns = DayTurn.objects.order_by("day").values_list("opens_at", flat=True)
    assert list(turns) == [NOON - 12 * HOUR, NOON + 12 * HOUR]


def test_the_admins_today_is_the_dailys(db, clock, settings, admin_client):
    settings.DAY_ZONE = EAST
    page = admin_client.get("/admin/games/attempt/").text
    assert 'date__gte=2030-03-14&amp;date__lt=2030-03-15">Today' in page


def test_the_day_does_not_turn_during_a_run_of_the_tests():
    for start in (NOON + minutes * HOUR / 60 for minutes in range(24 * 60)):
        turns = Turns(ZoneInfo(calm_zone(start)))
        assert turns.day_at(start - HOUR) == turns.day_at(start + HOUR) != start.date()
