import pytest
from django.core.cache import cache

from leaderboards.services.tally import sweep
from tests.conftest import NOON
from tests.support.scenes import known_daily


@pytest.fixture
def win(clock, db):
    cache.clear()
    line = known_daily("saratoga", NOON.date())

    def play(player, seconds=60):
        attempt = player.start(daily="today")
        clock.shift(seconds)
        won = player.move(attempt, *line)
        sweep()
        return won

    return play
