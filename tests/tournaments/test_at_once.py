"""Requests that cross."""

from functools import partial

import pytest

from games.models import Attempt
from tests.support.callers import Caller
from tests.support.scenes import deal_known, derived_before_and_after_a_rebuild, winning_line_of
from tests.tournaments.helpers import entered, table
from tournaments.models import Result
from tournaments.services import results

pytestmark = pytest.mark.both_stacks


def sender(caller, method, path, body=None):
    return lambda: caller.send(method, path, body).status_code


def test_entering_and_starting_many_times_at_once_count_once(clock, at_once):
    bots = [Caller() for _ in range(3)]
    cup = bots[0].new_tournament()
    deal_known(cup["id"])
    for action, statuses in (("join", [200] * 9), ("next", [200] * 6 + [201] * 3)):
        calls = [sender(bot, "POST", f"/tournaments/{cup['id']}/{action}") for bot in bots]
        assert sorted(at_once(*calls * 3)) == statuses
    assert bots[0].standings(cup)["count"] == Attempt.objects.count() == 3


def test_no_game_outlives_a_cancellation_that_it_crosses(clock, at_once):
    bots = [Caller() for _ in range(6)]
    for _ in range(3):
        path = f"/tournaments/{entered(*bots, deals=1)['id']}"
        starts = [sender(bot, "POST", f"{path}/next") for bot in bots]
        cancelled, *statuses = at_once(sender(bots[0], "POST", f"{path}/cancel"), *starts)
        assert (cancelled, set(statuses) - {201, 409}) == (200, set())
        assert not Attempt.objects.filter(status="playing").exists()
        assert not Result.objects.filter(status="playing").exists()


def test_a_win_that_crosses_the_end_counts_if_and_only_if_it_was_acknowledged(clock, at_once):
    bots = [Caller() for _ in range(5)]
    cup, calls = entered(*bots), []
    for bot in bots:
        attempt = bot.tournament(cup, "next")
        *most, last = winning_line_of(attempt["id"])
        body = {"version": bot.move(attempt, *most)["version"], "moves": [last]}
        calls.append(sender(bot, "POST", f"/attempts/{attempt['id']}/moves", body))
    *statuses, _ = at_once(*calls, partial(bots[0].tournament, cup, "cancel"))
    assert [bot.standings(cup)["me"]["wins"] for bot in bots] == [s == 200 for s in statuses]
    before, after = derived_before_and_after_a_rebuild()
    assert before == after


def test_whoever_reads_first_after_the_end_sees_the_same_final_standings(clock, at_once):
    bots = [Caller() for _ in range(4)]
    cup = entered(*bots)
    for cut, bot in enumerate(bots, 1):
        attempt = bot.tournament(cup, "next")
        bot.move(attempt, *winning_line_of(attempt["id"])[:-cut])
    clock.shift(1200)
    _, *seen = at_once(results.sweep, *(partial(table, bot, cup, "home") for bot in bots))
    assert [[row[2] for row in rows] for rows in seen] == [[51, 50, 49, 48]] * 4
