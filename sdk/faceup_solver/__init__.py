"""Budgeted search for winning lines. The names below are its whole public surface."""

from importlib import import_module
from typing import TYPE_CHECKING

from faceup_sdk.missing import require_extra
from faceup_solver.verdict import Solution, SolverFailed, Verdict

__all__ = ["Solution", "SolverFailed", "Verdict", "solve"]

require_extra("solver", "numba", "numpy")

if TYPE_CHECKING:
    from faceup_solver.search import solve
else:

    def __getattr__(name: str) -> object:
        """Only `solve` loads Numba, which a web process must never do."""
        if name != "solve":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("faceup_solver.search").solve
