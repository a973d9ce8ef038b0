"""A tally looks at one day's leaderboards, and comes to what a look at everything would."""

import random
from datetime import timedelta

import pytest
from django.db import connection

from accounts.models import Player
from games.models import Attempt, Deal
from leaderboards.models import Win
from leaderboards.services import recounts
from leaderboards.services.tally import tally
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.scenes import derived_before_and_after_a_rebuild, known_daily


def give_history(player, days):
    for back in range(1, days + 1):
        when = NOON - timedelta(back)
        attempt = Attempt.objects.create(
            player=player, deal=Deal.objects.get(), board={}, started_at=when, status="won"
        )
        figures = {"moves": 100, "undos": 0, "elapsed_ms": 90_000, "first": True, "won_at": when}
        Win.objects.create(
            attempt=attempt, player=player, game="saratoga", date=when, league="bots", **figures
        )
    recounts.begin([player.id])
    recounts.finish([player.id])


def test_a_tally_costs_the_same_after_a_long_history(clock, db):
    """In steps of SQLite's own machine, which count the rows that a query passes over."""
    line, costs = known_daily("saratoga", NOON.date()), []
    for days in (5, 5, 150):
        bot, steps = Caller(), []
        give_history(Player.objects.get(pk=bot.id), days)
        won = bot.move(bot.start(daily="today"), *line)
        connection.connection.set_progress_handler(lambda steps=steps: steps.append(1), 10)
        tally(won["id"])
        connection.connection.set_progress_handler(None, 0)
        assert bot.get("/leaderboards/saratoga/today?league=bots")["me"]
        costs.append(len(steps))
    assert costs[2] < 1.2 * costs[1]


@pytest.mark.both_stacks
@pytest.mark.parametrize("seed", range(3))
def test_tallies_in_any_order_equal_a_rebuild(clock, bot, seed):
    dice, wins = random.Random(seed), []
    for days, deal in enumerate(["1", "2"]):
        line = known_daily("saratoga", NOON.date() + timedelta(days), deal)
        for passes in dice.sample(range(3), 3):
            attempt = bot.start(daily="today")
            clock.shift(dice.randint(20, 200))
            wins.append(bot.move(attempt, *["draw"] * 9 * passes, *line)["id"])
        clock.shift(timedelta(1))
    for attempt_id in dice.sample(wins * 2, 12):
        tally(attempt_id)
    tallied, rebuilt = derived_before_and_after_a_rebuild()
    assert (tallied, len(tallied["wins"])) == (rebuilt, 6)
