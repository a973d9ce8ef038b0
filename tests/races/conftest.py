import pytest
from django.core.cache import cache

from tests.support.callers import Caller, ready_race
from tests.support.scenes import reserve_known, winning_line_of


@pytest.fixture(autouse=True)
def _reserve(clock, db):
    cache.clear()
    reserve_known("saratoga", "1", "2", "4", "6", "8", "9")


@pytest.fixture
def ann():
    return Caller(name="Ann", bot=False)


@pytest.fixture
def ben():
    return Caller(name="Ben", bot=False)


@pytest.fixture
def pair(clock):
    """Makes a quick match that has just started."""

    def start(one, other):
        one.quick()
        match = other.quick()
        while one.race(match)["status"] == "waiting":
            clock.shift(5)
            other.race(match)
        clock.shift(3)
        one.race(match)
        return other.race(match)

    return start


@pytest.fixture
def beat(clock, pair):
    def race(winner, loser, seconds=30):
        match = pair(winner, loser)
        clock.shift(seconds)
        attempt = winner.race_attempt(match)
        winner.move(attempt, *winning_line_of(attempt["id"]))
        return loser.race(match, "leave")

    return race


@pytest.fixture
def start(clock):
    def running(*racers, **terms):
        race = ready_race(*racers, **terms)
        clock.shift(3)
        for racer in racers:
            race = racer.race(race)
        return race

    return running
