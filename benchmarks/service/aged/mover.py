"""Another player, who goes on moving while something else is measured."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import httpx

from benchmarks.service.aged.installs import Install

_BETWEEN_MOVES_S = 0.03


class Mover:
    def __init__(self, install: Install) -> None:
        token, attempt = install.call("new_mover", install.site.url)
        self._url = f"{install.site.url}/api/v1/attempts/{attempt}/moves"
        headers = {"Authorization": f"Bearer {token}"}
        self._http = httpx.Client(headers=headers, timeout=600, trust_env=False)
        self._version, self._moves = 0, list[tuple[float, float]]()
        self._move()

    @contextmanager
    def moving(self) -> Iterator[None]:
        self._moves, done = [], Event()

        def play() -> None:
            self._move()
            while not done.wait(_BETWEEN_MOVES_S):
                self._move()

        with ThreadPoolExecutor(1) as thread:
            playing = thread.submit(play)
            try:
                yield
            finally:
                done.set()
            playing.result()

    def longest_wait(self, began: float, ended: float) -> float:
        """Of the moves that were on their way at some time between the two."""
        spans = [end - start for start, end in self._moves if start < ended and end > began]
        return max(spans, default=0)

    def _move(self) -> None:
        """One that is refused is sent again, as a browser would, and is still waiting."""
        batch = {"version": self._version, "moves": ["undo" if self._version % 2 else "draw"]}
        began = time.monotonic()
        while (reply := self._http.post(self._url, json=batch)).status_code == 503:
            time.sleep(_BETWEEN_MOVES_S)
        self._version = reply.raise_for_status().json()["version"]
        self._moves.append((began, time.monotonic()))
