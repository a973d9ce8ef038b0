"""Tells whoever watches how each call to a solver process went."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum, auto

from faceup_solver import launcher


class Work(StrEnum):
    """One kind can fail while the others work."""

    START = auto()
    CERTIFY = auto()
    CERTIFY_AT_LEVEL = auto()
    SOLVE = auto()
    RATE = auto()


watchers: list[Callable[[Work, bool], None]] = []


@contextmanager
def reported(work: Work) -> Iterator[None]:
    try:
        yield
    except RuntimeError:  # SolverFailed and NoDealFound
        if not launcher.is_stopping():
            _tell(work, has_worked=False)
        raise
    _tell(work, has_worked=True)


def _tell(work: Work, *, has_worked: bool) -> None:
    for watcher in watchers:
        watcher(work, has_worked)
