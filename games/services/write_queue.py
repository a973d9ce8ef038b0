"""One thread that does, in one go, all the jobs that arrived while it did the last ones."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Generic, TypeVar

from protocol.refusals import as_refusal
from protocol.threads import release_connection

Job = TypeVar("Job")
Result = TypeVar("Result")


class WriteQueue(Generic[Job, Result]):
    """A lone job waits for nothing, and the busier the process is, the less each one costs."""

    def __init__(self, work: Callable[[list[Job]], Sequence[Result]]) -> None:
        self._work = work
        self._waiting = SimpleQueue[tuple[Job, Future[Result]]]()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def submit(self, job: Job) -> Future[Result]:
        """From any thread, or the event loop. It fails with a Refusal if the database is down."""
        result = Future[Result]()
        self._waiting.put((job, result))
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, name="writes", daemon=True)
                self._thread.start()
        return result

    def _run(self) -> None:
        while True:
            taken = [self._waiting.get()]
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            self._do([(job, each) for job, each in taken if each.set_running_or_notify_cancel()])

    def _do(self, taken: list[tuple[Job, Future[Result]]]) -> None:
        try:
            results = self._work([job for job, _ in taken])
        except Exception as error:
            failure = as_refusal(error) or error
            for _, future in taken:
                future.set_exception(failure)
            release_connection()
        else:
            # While jobs keep coming, the thread need not queue for the pool behind every page.
            if self._waiting.empty():
                release_connection()
            for (_, future), result in zip(taken, results, strict=True):
                future.set_result(result)
