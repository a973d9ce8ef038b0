"""Runs a bot on one attempt, whichever way its moves travel."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Protocol

from faceup_client.errors import AttemptOver, VersionConflict
from faceup_client.replies import Attempt

Bot = Callable[[Attempt], str | Iterable[str] | None]
"""From a position to one move or several. To give none is to resign."""

_MAX_BATCH = 1_000
MOST_ACTIONS = 20_000  # in one attempt


class Table(Protocol):
    def attempt(self, id: str) -> Attempt: ...

    def resign(self, attempt: Attempt) -> Attempt: ...


def play_out(
    table: Table, send: Callable[[Attempt, list[str]], Attempt], attempt: Attempt, bot: Bot
) -> Attempt:
    while attempt.status == "playing":
        try:
            has_moved = False
            for batch in _batches(bot(attempt)):
                attempt, has_moved = send(attempt, batch), True
            if not has_moved:
                attempt = table.resign(attempt)
        except (AttemptOver, VersionConflict):
            # Time ran out, or the same player moved from somewhere else.
            attempt = table.attempt(attempt.id)
    return attempt


def as_texts(moves: str | Iterable[str] | None) -> Iterator[str]:
    # The engine's own moves are named tuples. Whatever is no move is refused by its text.
    is_one = isinstance(moves, str) or hasattr(moves, "_fields")
    if is_one or (moves and not isinstance(moves, Iterable)):
        return iter([str(moves)])
    return map(str, moves or ())


def _batches(moves: str | Iterable[str] | None) -> Iterator[list[str]]:
    texts = as_texts(moves)
    while batch := list(islice(texts, _MAX_BATCH)):
        yield batch
