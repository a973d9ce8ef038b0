"""The streak's rule, held to its definition by trying every run of days."""

from datetime import date, timedelta
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaderboards.selectors.streaks import _continued, _Run

START = date(2030, 1, 1)


def streak_after(days, cached=0):
    """`days` has a W for a win and a dot for a miss. The last is today."""
    wins = [(START + timedelta(n), "saratoga") for n, day in enumerate(days) if day == "W"]
    runs = _continued(_continued({}, wins[:cached]), wins[cached:] * 2)
    return runs.get("all", _Run()).as_of(START + timedelta(len(days) - 1))


def by_brute_force(days):
    days = days if days.endswith("W") else days[:-1]  # today can still be won

    def longest_before(end):
        for start in range(end):
            missed = [n for n in range(start, end) if days[n] == "."]
            if days[start] == "W" and all(b - a >= 7 for a, b in pairwise(missed)):
                return end - start - len(missed), tuple(START + timedelta(n) for n in missed)
        return 0, ()

    lengths = [longest_before(end)[0] for end in range(len(days) + 1)]
    best = max(lengths)
    best_day = START + timedelta(lengths.index(best) - 1) if best else None
    return lengths[-1], best, best_day, longest_before(len(days))[1]


@pytest.mark.parametrize(
    ("days", "current", "best"),
    [
        ("WWW.", 3, 3),
        ("WWW..", 3, 3),
        ("WWW...", 0, 3),
        ("WWW.W", 4, 4),
        ("WWW..W", 1, 3),
        ("WWW.WWWWWW.W", 10, 10),
        ("WWW.WWWWW.W", 6, 8),
        ("W.W.W.W", 2, 2),
    ],
)
def test_one_missed_day_in_seven_is_forgiven_and_not_counted(days, current, best):
    assert streak_after(days)[:2] == (current, best)


def test_every_history_of_eleven_days():
    for days in map("".join, product("W.", repeat=11)):
        assert streak_after(days) == by_brute_force(days), days


@given(st.lists(st.integers(0, 9), min_size=1, max_size=8), st.integers(0, 40), st.data())
def test_long_histories_wherever_the_cache_ends_and_a_win_never_shortens_one(runs, cached, data):
    days = ".".join("W" * length for length in runs) or "."
    streak = streak_after(days, cached)
    assert streak == by_brute_force(days)
    also = data.draw(st.integers(0, len(days) - 1))
    better = streak_after(f"{days[:also]}W{days[also + 1 :]}")
    assert (better.current >= streak.current, better.best >= streak.best) == (True, True)
