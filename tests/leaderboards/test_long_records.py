"""Streaks and statistics read only recent games, and still follow a change to an old one."""

from datetime import timedelta

import pytest

from accounts.models import Player
from games.models import Attempt
from leaderboards.selectors import statistics, streaks
from leaderboards.services import moderation
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import best_line, seeds_with_lines
from tests.support.scenes import known_daily, win_daily

pytestmark = pytest.mark.both_stacks


def test_records_span_old_and_new_games_and_follow_both(clock, db):
    ann, seeds = Caller(bot=False), seeds_with_lines("saratoga")
    # The last two days of January, which is settled by mid-March, and the first of February.
    days = [NOON.date().replace(month=2, day=1) - timedelta(back) for back in (2, 1, 0)]
    for day, seed, seconds in zip(days, seeds, (50, 60, 70), strict=False):
        known_daily("saratoga", day, seed)
        win_daily(Player.objects.get(pk=ann.id), "saratoga", day, seconds)
    clock.move_to(NOON - timedelta(50))
    left_open = ann.start(seed=seeds[3])
    clock.move_to(NOON)

    def records():
        me = ann.get("/me")
        own = me["statistics"]["saratoga"]
        return me["streaks"]["all"]["best"], own["won"], own["best_time_ms"]

    def old_readings():
        kept = (streaks._old_runs, statistics._old_totals)
        return [each.cache_info().misses for each in kept]

    assert records() == (3, 3, 50_000)
    before = old_readings()
    ann.move(ann.start(seed=seeds[0]), *best_line("saratoga", seeds[0]))
    assert (records(), old_readings()) == ((3, 4, 50_000), before)
    first, second = (Attempt.objects.get(date=day) for day in days[:2])
    moderation.set_voided(first, True)
    assert records() == (2, 3, 60_000)
    moderation.set_voided(first, False)
    moderation.set_voided(second, True)
    assert records() == (2, 3, 50_000)
    assert streaks.streaks(first.player, days[2])["all"].forgiven == (days[1],)
    ann.move(left_open, *best_line("saratoga", seeds[3]))
    assert records() == (2, 4, 50_000)
