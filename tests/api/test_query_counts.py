"""The hot routes' queries are counted exactly, so that a new one is a decision."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.services import play
from leaderboards.services.tally import tally
from tests.conftest import NOON
from tests.support.callers import Caller
from tests.support.scenes import crowd, known_daily

pytestmark = pytest.mark.both_stacks

# The token, the attempt and its deal.
READS = 3
WRITES = {"sqlite": 3, "postgresql": 1}[connection.vendor]


@pytest.fixture
def queries(django_capture_on_commit_callbacks):
    def count(work):
        with (
            CaptureQueriesContext(connection) as captured,
            django_capture_on_commit_callbacks(execute=True),
        ):
            work()
        return sum("SAVEPOINT" not in query["sql"] for query in captured)

    return count


@pytest.mark.parametrize("length", [9, 999])
def test_a_move_an_undo_and_a_retry(bot, queries, length):
    attempt = bot.move(bot.start(seed=1), *["draw"] * length)
    assert queries(lambda: bot.move(attempt, "draw")) == READS + WRITES
    assert queries(lambda: bot.move(attempt, "draw")) == READS + 1
    moved = {**attempt, "version": length + 1}
    assert queries(lambda: bot.move(moved, *["undo"] * 5)) == READS + 1 + WRITES
    assert queries(lambda: bot.get(f"/attempts/{attempt['id']}")) == 3


def test_many_batches_take_no_more_than_one(bot, queries):
    player, attempts = Player.objects.get(pk=bot.id), [bot.start(seed=n) for n in range(3)]
    batches = [play.Batch(player, attempt["id"], 0, ["draw"]) for attempt in attempts]
    assert queries(lambda: play._write_together(batches)) == READS - 1 + WRITES
    assert [attempt.version for attempt in player.attempts.all()] == [1, 1, 1]


@pytest.mark.parametrize("others", [1, 30])
def test_a_leaderboard_and_a_tally(clock, bot, queries, others):
    line = known_daily("saratoga", NOON.date())
    crowd("saratoga", NOON.date().isoformat(), others)
    person = Caller(bot=False)
    attempt = person.start(daily="today")
    clock.shift(20)
    won = person.move(attempt, *line)
    assert queries(lambda: tally(won["id"])) == 15
    assert queries(lambda: person.get("/leaderboards/saratoga/today")) == 7
