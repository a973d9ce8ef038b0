import pytest
from django.core.cache import cache

from tests.support.callers import Caller
from tests.support.scenes import winning_line_of


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()


@pytest.fixture
def people(clock, db):
    return [Caller(name=name, bot=False) for name in ("Ann", "Ben", "Cat", "Dev")]


@pytest.fixture
def win(clock, django_capture_on_commit_callbacks):
    """Plays an entrant's next deal to a win, `wasted` pairs of moves longer than need be."""

    def play(entrant, tournament, seconds=30, wasted=0):
        attempt = entrant.tournament(tournament, "next")
        clock.shift(seconds)
        with django_capture_on_commit_callbacks(execute=True):
            return entrant.move(attempt, *["draw"] * 9 * wasted, *winning_line_of(attempt["id"]))

    return play
