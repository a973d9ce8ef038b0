"""A solver's backlog that is the test's own, and that has no thread."""

from games.services import solver_time


def own_backlog(monkeypatch):
    """Returns the function that works it off."""
    monkeypatch.setattr(solver_time, "backlog", solver_time.FairQueue())
    monkeypatch.setattr(solver_time, "_start_thread", lambda: None)

    def work_off():
        while solver_time.backlog.run_next():
            pass

    return work_off
