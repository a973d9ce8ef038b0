"""Visits a site and one with ten times its history, in turns."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from benchmarks.service.aged.installs import STACKS, Install, running
from benchmarks.service.aged.mover import Mover

MOST_TIMES, MOST_TIMES_FOR_HISTORY, LONGEST_WAIT_MS = 2, 15, 250
# Below this, a cost is mostly the clock's noise.
_LEAST_COST_MS = 2
_ROUNDS = 4

Report = Callable[..., None]


class Figures(NamedTuple):
    ms: float
    wait_ms: float
    queries: int
    slowest: list[tuple[str, float]]


def compare(
    report: Report,
    stacks: Sequence[str] = STACKS,
    scale: float = 1,
    only: str = "",
    shows_queries: bool = False,
) -> None:
    for name in stacks:
        with running(name, scale / 10) as small, running(name, scale) as large:
            sites = [(each, Mover(each)) for each in (small, large)]
            for visit, is_history, is_repeatable in small.call("plan"):
                if not re.search(only, visit):
                    continue
                try:
                    figures = _measured(sites, visit, _ROUNDS if is_repeatable else 0)
                except AssertionError as failure:
                    report(f"{name}, {visit}", str(failure), target="an answer", holds=False)
                    continue
                _judge(report, f"{name}, {visit}", *figures, is_history)
                for sql, seconds in figures[1].slowest if shows_queries else ():
                    print(f"    {seconds * 1000:.1f} ms: {sql}")


def _measured(sites: list[tuple[Install, Mover]], visit: str, rounds: int) -> list[Figures]:
    """The first visit is made beside the mover. The cost is that of the quickest."""
    samples, waits = [list[dict[str, Any]]() for _ in sites], []
    for (install, mover), own in zip(sites, samples, strict=True):
        with mover.moving():
            own.append(install.call("visit", install.site.url, visit))
        waits.append(mover.longest_wait(own[0]["began"], own[0]["ended"]))
    for _ in range(rounds):
        for (install, _), own in zip(sites, samples, strict=True):
            own.append(install.call("visit", install.site.url, visit))
    quickest = [min(own, key=lambda each: each["ended"] - each["began"]) for own in samples]
    return [
        Figures((best["ended"] - best["began"]) * 1000, wait * 1000, best["queries"], best["slowest"])
        for best, wait in zip(quickest, waits, strict=True)
    ]


def _judge(report: Report, what: str, small: Figures, large: Figures, is_history: bool) -> None:
    most = MOST_TIMES_FOR_HISTORY if is_history else MOST_TIMES
    ratio = max(large.ms, _LEAST_COST_MS) / max(small.ms, _LEAST_COST_MS)
    wait_ms = max(small.wait_ms, large.wait_ms)
    figure = (
        f"{small.ms:.1f} to {large.ms:.1f} ms, {ratio:.1f} times; "
        f"{small.queries} to {large.queries} queries; a move waited {wait_ms:.0f} ms"
    )
    target = f"at most {most} times and {LONGEST_WAIT_MS} ms"
    report(what, figure, target=target, holds=ratio <= most and wait_ms <= LONGEST_WAIT_MS)
