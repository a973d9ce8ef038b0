from copy import deepcopy

import pytest
from django.core.cache import cache

from analysis.services import questions
from tests.api.world import World
from tests.support.snapshots import built_once


@pytest.fixture
def no_waiting(monkeypatch):
    """No worker runs beside these tests, so a question that needs one gets its 202 at once."""
    monkeypatch.setattr(questions, "MAX_WAIT_S", 0)


@pytest.fixture
def world(clock, db, no_waiting):
    made = built_once(World)
    clock.move_to(made.finished_at)
    cache.clear()
    return deepcopy(made)
