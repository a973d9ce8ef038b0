"""Shares a run's games among workers, and gives back their results in order."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from faceup_lab.errors import CannotPlay
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite
from faceup_lab.evaluation.results import Ending, Result
from faceup_lab.evaluation.workers import Worker

_DEALS_AHEAD = 1000  # how far workers may get ahead of the oldest unfinished deal
_WAKE_EVERY_S = 0.2

T = TypeVar("T")
Deal = dict[str, Result]
"""One seed's games, by the bots' labels."""


class Pool:
    def __init__(self, bots: Mapping[str, str], conditions: Conditions, size: int) -> None:
        """`bots` goes from a label to the name by which it is loaded."""
        self._bots, self._conditions = bots, conditions
        self._threads = ThreadPoolExecutor(size)
        self._lock = threading.Lock()
        self._workers = set[Worker]()
        self._idle: dict[str, list[Worker]] = {label: [] for label in bots}
        self._source_digests: dict[str, str] = {}
        self._is_closed = False

    def load(self) -> None:
        """Raises CannotPlay, before any game, if a bot cannot be loaded."""

        def load_one(label: str) -> None:
            with self._worker_for(label):
                pass

        for loading in [self._threads.submit(load_one, label) for label in self._bots]:
            _outcome(loading)

    def play(self, seeds: Iterable[str], on_game: Callable[[str, Result], None]) -> Iterator[Deal]:
        def play_one(label: str, seed: str) -> Result:
            try:
                with self._worker_for(label) as worker:
                    result = worker.play(seed)
            except CannotPlay as error:
                result = LocalSite(self._conditions, seed).result(Ending.EXCEPTION, str(error))
            with self._lock:
                if not self._is_closed:
                    on_game(label, result)
            return result

        def oldest() -> Deal:
            return {label: _outcome(game) for label, game in waiting.popleft().items()}

        waiting = deque[dict[str, Future[Result]]]()
        for seed in seeds:
            waiting.append({bot: self._threads.submit(play_one, bot, seed) for bot in self._bots})
            if len(waiting) > _DEALS_AHEAD:
                yield oldest()
        while waiting:
            yield oldest()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_closed = True
            for worker in self._workers:
                worker.kill()
        self._threads.shutdown()
        while self._workers:
            self._workers.pop().close()

    @contextmanager
    def _worker_for(self, label: str) -> Iterator[Worker]:
        with self._lock:
            if self._is_closed:
                raise CannotPlay("the run was stopped")
            idle = self._idle[label]
            worker = idle.pop() if idle else Worker(self._bots[label], self._conditions)
            self._workers.add(worker)
        try:
            if not worker.is_loaded:
                worker.load()
            if self._source_digests.setdefault(label, worker.source_digest) != worker.source_digest:
                worker.is_reusable = False
                raise CannotPlay("its code was edited during the run")
            yield worker
        finally:
            with self._lock:
                if worker.is_reusable:
                    idle.append(worker)
                else:
                    self._workers.remove(worker)
                    worker.close()


def _outcome(work: Future[T]) -> T:
    """Waits in short steps, because one long wait may not notice Ctrl-C."""
    while not work.done():
        wait([work], _WAKE_EVERY_S)
    return work.result()
