"""The hot routes' queries are counted exactly, so that a new one is a decision."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.consumers import move_together
from games.models import Attempt
from leaderboards.services.tally import tally
from tests.conftest import NOON
from tests.support.callers import Caller, ready_race
from tests.support.scenes import crowd, known_daily, reserve_known

pytestmark = pytest.mark.both_stacks

# SQLite updates the attempt and adds to the log in two statements, PostgreSQL in one.
WRITES = {"sqlite": 2, "postgresql": 1}[connection.vendor]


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
    assert queries(lambda: bot.move(attempt, "draw")) == 2 + WRITES
    assert queries(lambda: bot.move(attempt, "draw")) == 3
    moved = {**attempt, "version": length + 1}
    assert queries(lambda: bot.move(moved, *["undo"] * 5)) == 3 + WRITES
    assert queries(lambda: bot.get(f"/attempts/{attempt['id']}")) == 3


def test_race_moves_on_sockets_share_a_write(clock, bot, queries):
    reserve_known("saratoga", "1", "2", "4")
    race = ready_race(bot, Caller(), Caller())
    clock.shift(4)
    bot.race(race)
    batches = [(each, ["draw"]) for each in Attempt.objects.select_related("deal", "player")]
    queries(lambda: move_together(batches))
    assert queries(lambda: move_together(batches)) == (1 if WRITES == 1 else 3 * WRITES)
    assert {attempt.version for attempt in Attempt.objects.all()} == {2}


@pytest.mark.parametrize("others", [1, 30])
def test_a_board_and_a_tally(clock, bot, queries, others):
    line = known_daily("saratoga", NOON.date())
    crowd("saratoga", NOON.date().isoformat(), others)
    person = Caller(bot=False)
    attempt = person.start(daily="today")
    clock.shift(20)
    won = person.move(attempt, *line)
    assert queries(lambda: tally(won["id"])) == 39
    assert queries(lambda: person.get("/leaderboards/saratoga/today")) == 7
