"""What a search may spend: CPU seconds, or positions, which count the same on every machine."""

import math
import time

# A timed search stops this early, at most, to leave time for tidying and replaying its line.
_RESERVE_S = 0.1


def check_budget(cpu_seconds: float | None, positions: int | None) -> None:
    if (cpu_seconds is None) == (positions is None):
        raise ValueError("give a budget in either cpu_seconds or positions")
    if cpu_seconds is not None and not cpu_seconds >= 0:
        raise ValueError(f"cpu_seconds is a number from 0 up, not {cpu_seconds!r}")
    if positions is not None and not (isinstance(positions, int) and positions >= 0):
        raise ValueError(f"positions is a whole number from 0 up, not {positions!r}")


class Budget:
    """`used` and `left` are in the unit that was given, so a search reads no clock of its own."""

    def __init__(self, cpu_seconds: float | None = None, positions: int | None = None) -> None:
        check_budget(cpu_seconds, positions)
        self.positions_used = 0
        self._most_positions = math.inf if positions is None else positions
        self._seconds = cpu_seconds
        self._started = time.process_time()
        self._is_exhausted = False

    @property
    def seconds_used(self) -> float:
        return time.process_time() - self._started

    @property
    def used(self) -> float:
        return self.positions_used if self._seconds is None else self.seconds_used

    @property
    def left(self) -> float:
        if self._seconds is None:
            return 0 if self._is_exhausted else self.positions_left
        return self._seconds - min(self._seconds / 20, _RESERVE_S) - self.seconds_used

    @property
    def positions_left(self) -> float:
        return self._most_positions - self.positions_used

    def spend(self, positions: int) -> bool:
        """Counts work that is about to be done. Always False once the budget is too small."""
        if self.left > 0 and positions <= self.positions_left:
            self.positions_used += positions
            return True
        self._is_exhausted = True
        return False
