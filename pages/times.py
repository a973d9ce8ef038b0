"""Times that are ranked against each other. js/lib/format.js has the same rule."""

from collections import Counter
from collections.abc import Iterable

from pages.filters import FRACTIONS_BELOW_MS, short_duration, spent


def time_labels(times: Iterable[int]) -> dict[int, str]:
    """How each reads. Only different times that would look alike show their thousandths."""
    rounded = {ms: spent(ms) for ms in times}
    uses = Counter(rounded.values())
    return {ms: label if uses[label] == 1 else _exact(ms) for ms, label in rounded.items()}


def time_among(ms: int, rivals: Iterable[int]) -> str:
    return time_labels([ms, *rivals])[ms]


def _exact(ms: int) -> str:
    if ms < FRACTIONS_BELOW_MS:
        return f"{ms / 1000:.3f}s"
    return f"{short_duration(ms)}.{ms % 1000:03}"
