from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analysis.tasks import warm_up
from common.messaging.tasks import QUEUES
from faceup_engine.dealing import deal
from faceup_engine.variants import GAMES, SARATOGA
from faceup_solver.process import Child, solve_in_child
from faceup_solver.verdict import Solution, SolverFailed, Verdict
from operations import worker_health
from operations.services import probing
from tests.conftest import NOON
from tests.support.scenes import known_daily
from tests.support.tools import eventually

pytestmark = [pytest.mark.both_stacks, pytest.mark.slow]


@pytest.fixture
def failing(client, bot, clock):
    for game in GAMES:
        known_daily(game, NOON.date())

    def parts():
        reply = client.get("/readyz").json()
        return [name for name, works in reply.get("error", reply)["parts"].items() if not works]

    assert parts() == []
    return parts


def test_a_solver_that_cannot_start_is_reported_until_it_can(client, failing, tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('no wheel for this machine')")
    with ThreadPoolExecutor(1) as worker:  # a new thread gets a new child
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONPATH", str(tmp_path))
            with pytest.raises(SolverFailed, match="no wheel"):
                worker.submit(warm_up).result()
        assert (failing(), client.get("/healthz").status_code) == (["solver"], 200)
        worker.submit(warm_up).result()
    assert failing() == []


def test_a_solver_that_starts_and_then_lies_is_reported_until_a_search_works(failing, monkeypatch):
    from_seed = deal(SARATOGA, "1")
    with monkeypatch.context() as patch:
        patch.setattr(Child, "ask", lambda *_, **__: Solution(Verdict.WINNABLE, [], False, 1, 1))
        with pytest.raises(SolverFailed, match="does not win"):
            solve_in_child(SARATOGA, from_seed, 5)
    warm_up()
    assert failing() == ["solver"]
    solve_in_child(SARATOGA, from_seed, 5)
    assert failing() == []


def test_a_queue_whose_worker_has_stopped_is_reported_until_it_is_back(failing, clock):
    clock.shift(timedelta(minutes=6))
    *running, stopped = QUEUES
    for queue in running:
        worker_health.note_task(queue)
    assert failing() == ["workers"]
    worker_health.note_task(stopped)
    assert failing() == []


def test_a_crowd_of_probes_shares_one_write(client, db, monkeypatch):
    monkeypatch.setattr(probing, "_WRITE_EVERY_S", 1e9)
    monkeypatch.setattr(probing, "_tried_at", -2e9)
    with CaptureQueriesContext(connection) as queries:
        assert {client.get("/healthz").status_code for _ in range(20)} == {200}
    assert sum(query["sql"].startswith("INSERT") for query in queries) == 1


def test_a_read_only_database_fails_health_until_it_takes_writes(client, transactional_db):
    switch = {
        "sqlite": "PRAGMA query_only = ",
        "postgresql": "SET default_transaction_read_only = ",
    }
    with connection.cursor() as cursor:
        try:
            cursor.execute(f"{switch[connection.vendor]} on")
            assert eventually(lambda: client.get("/healthz").status_code == 503)
        finally:
            cursor.execute(f"{switch[connection.vendor]} off")
    assert eventually(lambda: client.get("/healthz").status_code == 200)
