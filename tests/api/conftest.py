import pytest

from analysis.services import questions
from tests.api.world import World


@pytest.fixture
def no_waiting(monkeypatch):
    """No worker runs beside these tests, so a question that needs one gets its 202 at once."""
    monkeypatch.setattr(questions, "PATIENCE_S", 0)


@pytest.fixture
def world(clock, db, no_waiting):
    return World(clock)
