import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from analysis.tasks import stand_by, warm_up
from faceup_engine.dealing import deal
from faceup_engine.variants import SARATOGA
from faceup_solver import process
from faceup_solver.process import Child, child_for, solve_in_child
from faceup_solver.verdict import Verdict

pytestmark = pytest.mark.slow

BOARD = deal(SARATOGA, "1")


@pytest.fixture
def work(monkeypatch, settings):
    """Calls on a worker's thread, whose child leaves as soon as it may. No call may fail."""
    settings.OFFERED_GAMES, reports = ["saratoga"], []
    monkeypatch.setattr(process, "linger_s", 0)
    monkeypatch.setattr(process, "watchers", [lambda _, has_worked: reports.append(has_worked)])
    with ThreadPoolExecutor(1) as thread:
        yield lambda *call: thread.submit(*call).result()
    assert set(reports) == {True}


def own_child():
    return process._local.child


def test_it_leaves_and_the_schedule_lets_it_sleep_until_somebody_plays(work):
    work(warm_up)
    first = work(own_child)
    assert first.process.wait(30) is not None
    work(warm_up)
    assert work(own_child) is first

    work(stand_by)
    second = work(own_child)
    for _ in range(3):
        assert work(solve_in_child, SARATOGA, BOARD, 30).verdict is Verdict.WINNABLE
    assert (work(own_child), second.is_usable) == (second, True)

    second.process.kill()  # which is not sleep
    second.process.wait()
    work(warm_up)
    assert work(own_child) is not second


def test_a_search_that_meets_a_leaving_child_gets_another(work, monkeypatch):
    is_leaving, is_called, cancel_idle_stop = (
        threading.Event(),
        threading.Event(),
        Child.cancel_idle_stop,
    )
    leave = process._stop_idle

    def leave_once_called(*arguments):
        is_leaving.set()
        is_called.wait(30)
        leave(*arguments)

    monkeypatch.setattr(process, "_stop_idle", leave_once_called)
    monkeypatch.setattr(
        Child, "cancel_idle_stop", lambda child: is_called.set() or cancel_idle_stop(child)
    )
    first = work(child_for, SARATOGA)
    assert is_leaving.wait(30)
    assert first.is_usable
    assert work(solve_in_child, SARATOGA, BOARD, 30).verdict is Verdict.WINNABLE
    assert (first.stopped_idle, work(own_child) is first) == (True, False)


def test_a_child_that_could_not_keep_what_it_compiled_stays(work, monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from faceup_solver import compiled, search\ncompiled.is_kept_on_disk = False"
    )
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{process.IMPORT_ROOT}")
    first = work(child_for, SARATOGA)
    work(solve_in_child, SARATOGA, BOARD, 30)
    assert (work(own_child), first.is_usable) == (first, True)
