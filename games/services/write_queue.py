"""One thread that does, in one go, all the jobs that arrived while it did the last ones."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Generic, TypeVar

from common.http.refusals import as_refusal
from common.http.threads import release_connection

Job = TypeVar("Job")
Result = TypeVar("Result")

# After a batch of several jobs, the next waits for as many again. That makes for fewer commits,
# and leaves SQLite's one lock free for other writers.
_PAUSE_FOR_EACH_S = 0.003
_LONGEST_PAUSE_S = 0.025


class WriteQueue(Generic[Job, Result]):
    """In a quiet process a job waits for nothing. The busier it is, the less each one costs."""

    def __init__(self, work: Callable[[list[Job]], Sequence[Result]]) -> None:
        self._work = work
        self._waiting = SimpleQueue[tuple[Job, Future[Result]]]()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def do(self, job: Job) -> Result:
        """Waits for the job's result. Raises a Refusal if the database is down."""
        # Or a crowd of waiting callers would hold the whole pool, and leave the queue none.
        release_connection()
        return self.submit(job).result()

    def submit(self, job: Job) -> Future[Result]:
        result = Future[Result]()
        result.set_running_or_notify_cancel()  # it is done even if its caller goes away
        self._waiting.put((job, result))
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, name="writes", daemon=True)
                self._thread.start()
        return result

    def _run(self) -> None:
        last_size = 1
        while True:
            taken = [self._waiting.get()]
            self._wait_for(last_size - 1)
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            self._run_batch(taken)
            last_size = len(taken)

    def _wait_for(self, more: int) -> None:
        """Waits up to 25 ms for `more` jobs."""
        until = time.monotonic() + min(more * _PAUSE_FOR_EACH_S, _LONGEST_PAUSE_S)
        while self._waiting.qsize() < more and time.monotonic() < until:
            time.sleep(_PAUSE_FOR_EACH_S)

    def _run_batch(self, taken: list[tuple[Job, Future[Result]]]) -> None:
        """Answers every job, whatever fails."""
        try:
            for (_, future), result in zip(taken, self._work_on(taken), strict=True):
                future.set_result(result)
            # While jobs keep coming, the thread need not queue for the pool behind every page.
            if self._waiting.empty():
                release_connection()
        except Exception as error:
            for _, future in taken:
                if not future.done():
                    future.set_exception(error)

    def _work_on(self, taken: list[tuple[Job, Future[Result]]]) -> Sequence[Result]:
        try:
            return self._work([job for job, _ in taken])
        except Exception as error:
            failure = as_refusal(error) or error
            release_connection()
            raise failure from error.__cause__
