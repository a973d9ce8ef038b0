"""The statistics. SciPy has them too, but is ten times the size of the kit."""

import math
from collections.abc import Sequence
from statistics import NormalDist

SIGNIFICANCE = 0.05
_Z = NormalDist().inv_cdf(1 - SIGNIFICANCE / 2)


def wilson_interval(won: int, played: int) -> tuple[float, float]:
    centre = (won + _Z**2 / 2) / (played + _Z**2)
    reach = _Z * math.sqrt(won * (played - won) / played + _Z**2 / 4) / (played + _Z**2)
    return centre - reach if won else 0.0, centre + reach if won < played else 1.0


def sign_test(for_one: int, for_other: int) -> float:
    """How often a fair coin would split as unevenly. On wins, this is McNemar's exact test."""
    tosses = for_one + for_other
    log_scale = math.lgamma(tosses + 1) - tosses * math.log(2)
    tail = math.fsum(
        math.exp(log_scale - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1))
        for heads in range(min(for_one, for_other) + 1)
    )
    return min(1.0, 2 * tail)


def holm(p_values: Sequence[float]) -> list[float]:
    """The Holm-Bonferroni correction for multiple comparisons."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = highest
    return adjusted
