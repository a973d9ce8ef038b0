import random
import re
from datetime import timedelta
from functools import partial
from io import StringIO
from itertools import pairwise, product

import pytest
from django.core.management import call_command

from accounts.models import Player
from accounts.services.players import create_player
from games.models import Attempt, LogEntry
from leaderboards.models import Bucket, Entry, Win
from leaderboards.scoring import bucket_floor
from leaderboards.services.tally import sweep, tally
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.deals import best_line
from tests.support.scenes import known_daily, win_daily

pytestmark = pytest.mark.both_stacks

LINE = best_line("saratoga")
LONGER = ["draw"] * 9 + LINE


@pytest.fixture(autouse=True)
def daily(clock, db):
    known_daily("saratoga", NOON.date())


@pytest.fixture
def win(clock):
    def play(player, ms, line=LINE):
        attempt = player.start(daily="today")
        clock.shift(timedelta(milliseconds=ms))
        won = player.move(attempt, *line)
        tally(won["id"])
        return won

    return play


def leaderboard(viewer, period="today", by="time", league="humans", more=""):
    return viewer.get(f"/leaderboards/saratoga/{period}?by={by}&league={league}{more}")


def every_leaderboard(viewer):
    periods = ["today", "2030-03-12", "2030-W11", "2030-03", "all"]
    return [
        leaderboard(viewer, *which)
        for which in product(periods, ["time", "moves"], ["humans", "bots"])
    ]


def test_a_millisecond_decides_and_a_tie_is_shared_everywhere(win, client):
    players = [
        Caller(name=name, bot=False) for name in ("last", "tied early", "first", "tied late")
    ]
    for player, ms in zip(players, (61_006, 61_005, 61_004, 61_005), strict=True):
        win(player, ms)
    expected = [(1, "first"), (2, "tied early"), (2, "tied late"), (4, "last")]
    rows = leaderboard(players[0])["results"]
    assert [(row["rank"], row["player"]["name"]) for row in rows] == expected
    assert all(leaderboard(player)["me"] in rows for player in players)
    assert [
        leaderboard(players[0], more=f"&offset={n}&limit=1")["results"][0] for n in range(4)
    ] == rows
    shown = re.findall(
        r"<td>(\d)</td>.*?<bdi>(.*?)</bdi>.*?(\d:\d\d\.\d+)",
        client.get("/leaderboards/saratoga").text,
        re.S,
    )
    times = ["1:01.004", "1:01.005", "1:01.005", "1:01.006"]
    assert shown == [
        (str(rank), name, time) for (rank, name), time in zip(expected, times, strict=True)
    ]


def test_time_counts_the_first_attempt_and_moves_the_shortest(win):
    player, quitter = Caller(bot=False), Caller(bot=False)
    win(player, 90_000, LONGER)
    win(player, 20_000)
    win(player, 15_000, LONGER)
    quitter.ok("POST", f"/attempts/{quitter.start(daily='today')['id']}/resign")
    win(quitter, 11_000)
    assert [row["elapsed_ms"] for row in leaderboard(player)["results"]] == [90_000]
    assert [(row["rank"], row["moves"]) for row in leaderboard(player, by="moves")["results"]] == [
        (1, len(LINE))
    ] * 2


def test_a_human_too_fast_is_told_and_listed_with_the_bots(win):
    quick, steady, bot = Caller(bot=False), Caller(bot=False), Caller()
    assert "bots' league" in win(quick, 9_999)["notice"]
    assert win(steady, 10_000)["notice"] is None
    win(bot, 50_000)
    assert [row["player"]["id"] for row in leaderboard(bot)["results"]] == [steady.id]
    assert [row["player"]["id"] for row in leaderboard(bot, league="bots")["results"]] == [
        quick.id,
        bot.id,
    ]


def test_points_add_up_over_a_period_and_streaks_follow(clock, bot):
    player = Player.objects.get(pk=bot.id)
    # The Wednesday is today; the Sunday is in the week before, and the 28th in the month before.
    for back, seed in ((1, "2"), (3, "4"), (13, "6")):
        known_daily("saratoga", NOON.date() - timedelta(back), seed)
    for back, seconds in ((0, 300), (1, 100), (3, 900), (13, 2700)):
        win_daily(player, "saratoga", NOON.date() - timedelta(back), seconds)
    points = [
        leaderboard(bot, period, league="bots")["me"]["points"]
        for period in ("2030-W11", "2030-03", "all")
    ]
    assert points == [500 + 750, 500 + 750 + 250, 500 + 750 + 250 + 100]
    assert leaderboard(bot, by="moves", league="bots")["me"]["points"] == 52_000 // len(LINE)
    streaks = []
    for _ in range(4):
        streaks.append(bot.get("/me")["streaks"]["saratoga"])
        clock.shift(timedelta(1))
    # Monday is forgiven, until Thursday is missed too.
    assert streaks == [{"current": current, "best": 3} for current in (3, 3, 2, 0)]


def test_ranks_and_pages_agree_with_a_plain_sort(bot):
    dice = random.Random(5)
    times = [dice.choice([60, 61, dice.randrange(20_000, 900_000) / 1000]) for _ in range(40)]
    for seconds in times:
        win_daily(create_player(bot=False), "saratoga", NOON.date(), seconds)
    for period, sign, field in (("today", 1, "elapsed_ms"), ("all", -1, "points")):
        page, rows = leaderboard(bot, period, more="&limit=7"), []
        while rows.extend(page["results"]) or page["next"]:
            page = bot.get(page["next"].split("/api/v1")[1])
        scores = [sign * row[field] for row in rows]
        assert (len(rows), page["count"], scores) == (40, 40, sorted(scores))
        assert [row["rank"] for row in rows] == [scores.index(score) + 1 for score in scores]
    assert (
        sum(bar["count"] for bar in bot.get("/leaderboards/saratoga/today/histogram")["results"])
        == 40
    )


def test_buckets_keep_the_order_of_scores():
    scores = range(-3000, 3000)
    assert all(bucket_floor(low) <= bucket_floor(high) <= high for low, high in pairwise(scores))


def test_a_tally_run_twice_changes_nothing(win, bot):
    won = win(bot, 30_000)
    before = every_leaderboard(bot)
    tally(won["id"])
    sweep()
    assert every_leaderboard(bot) == before


@pytest.mark.django_db(transaction=True)
def test_tallies_at_once_count_each_win_once(at_once):
    bots = [Caller() for _ in range(4)]
    won = [bot.move(bot.start(daily="today"), *LINE)["id"] for bot in bots]
    at_once(*(partial(tally, attempt_id) for attempt_id in won * 2))
    assert (
        leaderboard(bots[0], league="bots")["count"]
        == leaderboard(bots[0], "all", league="bots")["count"]
        == 4
    )


def test_the_sweep_makes_good_a_lost_task(bot):
    bot.move(bot.start(daily="today"), *LINE)
    assert leaderboard(bot, league="bots")["count"] == 0
    sweep()
    assert leaderboard(bot, league="bots")["count"] == 1
    assert not Attempt.objects.filter(awaits_tally=True).exists()


def test_the_log_is_believed_and_the_attempts_totals_are_not(bot, clock):
    forger = Caller()
    forged = forger.move(forger.start(daily="today"), *LINE)
    LogEntry.objects.filter(attempt=forged["id"], version=3).update(action="KC-F")
    attempt = bot.start(daily="today")
    clock.shift(40)
    bot.move(attempt, *LINE)
    Attempt.objects.filter(pk=attempt["id"]).update(moves=1, ended_at=NOON)
    sweep()
    (row,) = leaderboard(bot, league="bots")["results"]
    assert (row["player"]["id"], row["moves"], row["elapsed_ms"]) == (bot.id, len(LINE), 40_000)


def test_one_command_rebuilds_every_leaderboard_from_the_log(win, bot):
    known_daily("saratoga", NOON.date() - timedelta(1), "2")
    for player in (bot, Caller(bot=False), Caller(bot=False)):
        win(player, 70_000, LONGER)
        win(player, 5_000)
        win_daily(Player.objects.get(pk=player.id), "saratoga", NOON.date() - timedelta(1), 80)
    before = every_leaderboard(bot)
    Entry.objects.update(score=1)
    Bucket.objects.update(size=9)
    Win.objects.filter(player=bot.id).delete()
    output = StringIO()
    call_command("rebuild_leaderboards", stdout=output)
    assert "Wins ranked: 9. Failed their replay: 0." in output.getvalue()
    assert every_leaderboard(bot) == before
