"""Budgeted search for winning lines. The names below are its whole public surface."""

from importlib import import_module
from typing import TYPE_CHECKING

from faceup_sdk.missing import require_extra
from faceup_solver.analysis import Analysis, MoveVerdict
from faceup_solver.causes import Cause
from faceup_solver.reviews import Review, Stretch
from faceup_solver.verdict import Chance, Solution, SolverFailed, Verdict

__all__ = [
    "Analysis",
    "Cause",
    "Chance",
    "MoveVerdict",
    "Review",
    "Solution",
    "SolverFailed",
    "Stretch",
    "Verdict",
    "analyse",
    "chances",
    "plan",
    "review",
    "solve",
]

require_extra("solver", "numba", "numpy")

if TYPE_CHECKING:
    from faceup_solver.public import analyse, chances, plan, review, solve
else:

    def __getattr__(name: str) -> object:
        """Only the functions load Numba, which a web process must never do."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("faceup_solver.public"), name)
