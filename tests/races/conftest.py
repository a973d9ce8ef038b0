import pytest
from django.core.cache import cache

from tests.support.callers import Caller
from tests.support.scenes import reserve_known


@pytest.fixture(autouse=True)
def _reserve(clock, db):
    cache.clear()
    reserve_known("saratoga", "1", "2", "4", "6")


@pytest.fixture
def ann():
    return Caller(name="Ann", bot=False)


@pytest.fixture
def ben():
    return Caller(name="Ben", bot=False)
