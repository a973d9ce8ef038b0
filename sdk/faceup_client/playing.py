"""Runs a bot on one attempt, over HTTP, over a socket or offline."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Protocol

from faceup_client.errors import AttemptOver, VersionConflict
from faceup_client.replies import Attempt

Bot = Callable[[Attempt], str | Iterable[str] | None]
"""Returns one move or several for a position, or none to resign."""

_MAX_BATCH = 1_000
MOST_ACTIONS = 20_000  # in one attempt


class AttemptSource(Protocol):
    def attempt(self, id: str) -> Attempt: ...

    def resign(self, attempt: Attempt) -> Attempt: ...


def play_out(
    source: AttemptSource, send: Callable[[Attempt, list[str]], Attempt], attempt: Attempt, bot: Bot
) -> Attempt:
    while attempt.status == "playing":
        try:
            has_moved = False
            for batch in _batches(bot(attempt)):
                attempt, has_moved = send(attempt, batch), True
            if not has_moved:
                attempt = source.resign(attempt)
        except (AttemptOver, VersionConflict):
            # Time ran out, or the same player moved from somewhere else.
            attempt = source.attempt(attempt.id)
    return attempt


def as_texts(moves: str | Iterable[str] | None) -> Iterator[str]:
    # The engine's own moves are named tuples. Any other value is sent as text, and refused.
    is_one = isinstance(moves, str) or hasattr(moves, "_fields")
    if is_one or (moves and not isinstance(moves, Iterable)):
        return iter([str(moves)])
    return map(str, moves or ())


def _batches(moves: str | Iterable[str] | None) -> Iterator[list[str]]:
    texts = as_texts(moves)
    while batch := list(islice(texts, _MAX_BATCH)):
        yield batch
