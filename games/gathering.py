import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from messaging import broadcast
from protocol.sockets import in_thread

Job = TypeVar("Job")
Result = TypeVar("Result")


class Gatherer(Generic[Job, Result]):
    """Does together, in one thread, all the jobs that arrived while it did the last ones.

    A lone job waits for nothing, and the busier the process is, the less each one costs.
    """

    def __init__(self, work: Callable[[list[Job]], list[Result]]) -> None:
        self._work = work
        self._waiting: list[tuple[Job, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def do(self, job: Job) -> Result:
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, result))
        if self._worker is None or self._worker.done():
            self._worker = broadcast.spawn(self._work_through())
        # Shielded, so that one caller's cancellation cannot spoil the others' results.
        return await asyncio.shield(result)

    async def _work_through(self) -> None:
        while taken := self._waiting:
            self._waiting = []
            try:
                results = await in_thread(self._work, [job for job, _ in taken])
            except Exception as error:
                for _, future in taken:
                    future.set_exception(error)
            else:
                for (_, future), result in zip(taken, results, strict=True):
                    future.set_result(result)
