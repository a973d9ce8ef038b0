"""Whether anything costs more, or holds up a move, on a site with ten times the history."""

from benchmarks.service.aged.comparison import compare
from benchmarks.service.rig import Rig


def measure(rig: Rig) -> None:
    with rig.solver_at_rest(), rig.on_every_core():
        compare(rig.report)
