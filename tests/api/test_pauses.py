import json

import pytest

from games.services import pauses
from tests.conftest import NOON
from tests.support.callers import Caller, ready_race
from tests.support.deals import best_line
from tests.support.scenes import known_daily, reserve_known

pytestmark = pytest.mark.both_stacks


def ask(player, attempt, action, body=None):
    return player.ok("POST", f"/attempts/{attempt['id']}/{action}", body)


def refusal(player, attempt, action, body=None):
    return player.refused("POST", f"/attempts/{attempt['id']}/{action}", body)


def clock_of(attempt):
    return attempt["paused"], attempt["elapsed_ms"], attempt["paused_ms"]


def test_a_pause_stops_the_clock_until_a_resume_and_sets_no_best_time(clock, bot):
    attempt, line = bot.start(seed=7), best_line("saratoga", "7")
    for action, expected in [
        ("resume", (False, 10_000, 0)),
        ("pause", (True, 20_000, 0)),
        ("pause", (True, 20_000, 10_000)),
        ("resume", (False, 20_000, 20_000)),
        ("resume", (False, 30_000, 20_000)),
        ("pause", (True, 40_000, 20_000)),
    ]:
        clock.shift(10)
        assert clock_of(ask(bot, attempt, action)) == expected
    clock.shift(100)
    bot.bad_move(attempt, "undo")
    assert clock_of(ask(bot, attempt, "resume")) == (False, 40_000, 120_000)
    moved = bot.move(attempt, line[0])
    assert clock_of(moved) == (False, 40_000, 120_000)
    assert refusal(bot, attempt, "pause", {"version": 0})["code"] == "version_conflict"
    clock.shift(5)
    ask(bot, attempt, "pause", {"version": 1})
    assert bot.move(attempt, line[0])["paused"], "a repeated batch is no move"
    clock.shift(30)
    ask(bot, attempt, "resume")
    won = bot.move(moved, *line[1:])
    assert (clock_of(won), "no best time" in won["notice"]) == ((False, 45_000, 150_000), True)
    assert refusal(bot, won, "pause")["code"] == "attempt_over"

    replay = bot.get(f"/replays/{won['replay']}")
    assert [action["ms"] for action in replay["actions"]] == [40_000, *[45_000] * len(line[1:])]
    (exported,) = json.loads(bot.download("/me/export"))["attempts"]
    assert exported["pauses"][0] == {"from_ms": 20_000, "to_ms": 40_000}
    record = bot.get("/me")["statistics"]["saratoga"]
    assert (record["win_rate"], record["fewest_moves"], record["best_time_ms"]) == (
        1,
        len(line),
        None,
    )
    ghost_race = {"game": "saratoga", "opponent": "ghost"}
    assert Caller().refused("POST", "/races", ghost_race)["status"] == 404


def test_play_that_the_server_hears_of_late_is_never_counted_as_pause(clock, bot):
    attempt, line = bot.start(seed=7), best_line("saratoga", "7")
    clock.shift(3)
    for claimed_ms, expected in [
        (40_000, (False, 23_000, 40_000)),
        (10**18, (False, 23_000, 100_000)),
        (0, (False, 83_000, 100_000)),
    ]:
        ask(bot, attempt, "pause")
        clock.shift(60)
        assert clock_of(ask(bot, attempt, "resume", {"paused_ms": claimed_ms})) == expected
    assert refusal(bot, attempt, "resume", {"paused_ms": -1})["field"] == "paused_ms"

    ask(bot, attempt, "pause")
    clock.shift(20)
    assert clock_of(bot.move(attempt, *line)) == (False, 103_000, 100_000)


def test_resigning_in_a_pause_keeps_the_time_and_pauses_are_bounded(clock, bot, monkeypatch):
    monkeypatch.setattr(pauses, "MAX_PAUSES", 1)
    given_up, other = bot.start(seed=1), bot.start(seed=2)
    clock.shift(3)
    for attempt, action in ((given_up, "pause"), (other, "pause"), (other, "resume")):
        ask(bot, attempt, action)
    assert refusal(bot, other, "pause")["code"] == "limit_reached"
    clock.shift(60)
    bot.resign(given_up)
    clock.shift(60)
    assert clock_of(bot.get(f"/attempts/{given_up['id']}")) == (False, 3000, 60_000)


def test_only_practice_can_be_paused(clock, bot):
    known_daily("saratoga", NOON.date(), "7")
    reserve_known("saratoga", "1", "2", "4", "6", "8", "9")
    race = ready_race(bot, Caller())
    clock.shift(4)
    for attempt in (bot.start(daily="today"), bot.race_attempt(race)):
        for action in ("pause", "resume"):
            error = refusal(bot, attempt, action)
            assert (error["code"], attempt["mode"] in error["message"]) == ("forbidden", True)
