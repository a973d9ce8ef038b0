import asyncio
import math

import pytest

from analysis.services import standby
from games import consumers
from tests.conftest import NOON
from tests.support.scenes import known_daily
from tests.support.tools import run_async


@pytest.fixture
def wakes(monkeypatch):
    """Says how many calls something sends to a solver that has not been called lately."""

    def count(action):
        calls = []
        monkeypatch.setattr(standby, "_called_at", -math.inf)
        monkeypatch.setattr(standby, "enqueue", lambda task, **_: calls.append(task))
        action()
        return calls.count("analysis.hints.stand_by")

    return count


def test_practice_wakes_the_solver_and_a_daily_does_not(
    bot, clock, wakes, django_capture_on_commit_callbacks
):
    def draw(attempt):
        with django_capture_on_commit_callbacks(execute=True):
            bot.move(bot.move(attempt, "draw"), "draw")

    known_daily("saratoga", NOON.date())
    assert wakes(lambda: draw(bot.start(daily="today"))) == 0
    assert wakes(lambda: bot.start(seed=2)) == 1
    practice = bot.start(seed=3)
    assert wakes(lambda: draw(practice)) == 1


@pytest.mark.parametrize(
    ("mode", "thought_s", "calls"), [("practice", 1e9, 2), ("practice", 0, 1), ("daily", 1e9, 0)]
)
def test_an_open_table_keeps_it_awake_until_it_is_forgotten(
    wakes, settings, monkeypatch, mode, thought_s, calls
):
    settings.SOLVER_IDLE_SECONDS = 1e-9
    monkeypatch.setattr(consumers, "MAX_IDLE_S", thought_s)
    monkeypatch.setattr(consumers.AttemptSocket, "route_id", "any", raising=False)
    monkeypatch.setattr(
        consumers.AttemptSocket, "_read_snapshot", lambda *_: {"attempt": {"mode": mode}}
    )

    async def open_and_think():
        socket = consumers.AttemptSocket({}, None)
        for kind in ("sync", "ping"):
            before = asyncio.all_tasks()
            await socket.answer(kind, {})
            await asyncio.gather(*asyncio.all_tasks() - before)

    assert wakes(lambda: run_async(open_and_think())) == calls
