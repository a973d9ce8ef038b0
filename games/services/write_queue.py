"""Group commit: one thread writes, together, all the jobs that arrived during its last write."""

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

# After a group of N jobs, the thread waits briefly for N more. That makes for fewer commits,
# and leaves SQLite's one write lock free for other writers.
_WAIT_PER_JOB_S = 0.003
_LONGEST_WAIT_S = 0.025


class WriteQueue(Generic[Job, Result]):
    """`work` takes a group of jobs, and returns a result for each."""

    def __init__(self, work: Callable[[list[Job]], Sequence[Result]]) -> None:
        self._work = work
        self._waiting = SimpleQueue[tuple[Job, Future[Result]]]()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def do(self, job: Job) -> Result:
        """Waits for the job's result. Raises a Refusal if the database is down."""
        # Otherwise waiting callers could hold every pooled connection, and leave the queue none.
        release_connection()
        return self.submit(job).result()

    def submit(self, job: Job) -> Future[Result]:
        result = Future[Result]()
        result.set_running_or_notify_cancel()  # a caller that disconnects cannot cancel it
        self._waiting.put((job, result))
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, name="writes", daemon=True)
                self._thread.start()
        return result

    def _run(self) -> None:
        last_size = 1
        while True:
            group = [self._waiting.get()]
            self._wait_for(last_size - 1)
            group += [self._waiting.get() for _ in range(self._waiting.qsize())]
            self._run_group(group)
            last_size = len(group)

    def _wait_for(self, more: int) -> None:
        """Waits up to 25 ms for `more` jobs."""
        until = time.monotonic() + min(more * _WAIT_PER_JOB_S, _LONGEST_WAIT_S)
        while self._waiting.qsize() < more and time.monotonic() < until:
            time.sleep(_WAIT_PER_JOB_S)

    def _run_group(self, group: list[tuple[Job, Future[Result]]]) -> None:
        """Gives every job a result or an exception."""
        try:
            for (_, future), result in zip(group, self._work_on(group), strict=True):
                future.set_result(result)
            # While jobs keep coming it keeps its connection, so it never waits for the pool.
            if self._waiting.empty():
                release_connection()
        except Exception as error:
            for _, future in group:
                if not future.done():
                    future.set_exception(error)

    def _work_on(self, group: list[tuple[Job, Future[Result]]]) -> Sequence[Result]:
        try:
            return self._work([job for job, _ in group])
        except Exception as error:
            failure = as_refusal(error) or error
            release_connection()
            raise failure from error.__cause__
