"""Real Celery workers and a schedule, as threads of the web process."""

import threading
from contextlib import suppress
from importlib import import_module

from celery.beat import Service
from celery.worker.worker import WorkController
from django.conf import settings

from common.messaging.tasks import QUEUES
from config.celery import create_app
from faceup_engine.variants import GAMES
from faceup_solver import process
from faceup_solver.verdict import SolverFailed

# After background work, which nobody waits for, the solver idles this share of its usual time.
_BACKGROUND_IDLE_SHARE = 0.05
_MIN_IDLE_S = 1  # or each search of a batch would start a solver


def compile_solver_in_thread() -> None:
    """A new site has no deal until the solver has compiled, which need not wait for the tables."""

    def fill_its_cache() -> None:
        with suppress(SolverFailed):  # the workers will meet the same failure, and report it
            process.child_for(next(iter(GAMES.values())), with_proofs=False).stop()

    threading.Thread(target=fill_its_cache, name="compile", daemon=True).start()


def start_in_threads() -> None:
    """The threads die with the process. Tasks are idempotent, and sweeps redo what was cut off."""
    # Its models can be imported only once Django is set up.
    import_module("operations.services.probing").expect_first_deals()
    process.linger_s = max(_MIN_IDLE_S, settings.SOLVER_IDLE_SECONDS * _BACKGROUND_IDLE_SHARE)
    # One worker a queue, so that a search never delays a tally. Celery keeps the choice of
    # queues on the app, so each needs an app of its own.
    for queue in QUEUES:
        worker = WorkController(
            app=create_app(),
            hostname=f"{queue}@embedded",
            queues=[queue],
            pool_cls="solo",
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        threading.Thread(target=worker.start, name=queue, daemon=True).start()
    # Service ignores the setting, and its own default keeps a file in the current folder.
    app = create_app()
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=beat.start, name="beat", daemon=True).start()
