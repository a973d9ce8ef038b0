"""Visits a site and one with ten times its history, alternately."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from benchmarks.service.aged.installs import STACKS, Install, running
from benchmarks.service.aged.mover import Mover

MAX_RATIO, MAX_LINEAR_RATIO, LONGEST_WAIT_MS = 2, 15, 250
# Below this, a time is mostly noise.
_LEAST_COST_MS = 2
_ROUNDS = 3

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
    by_cpu: bool = False,
) -> None:
    for name in stacks:
        with running(name, scale / 10) as small, running(name, scale) as large:
            sites = [(each, Mover(each)) for each in (small, large)]
            for visit, is_linear, is_repeatable in small.call("plan"):
                if not re.search(only, visit):
                    continue
                try:
                    figures = _measured(sites, visit, _ROUNDS if is_repeatable else 0, by_cpu)
                except Exception as failure:  # the other visits are still worth making
                    report(f"{name}, {visit}", repr(failure), target="an answer", holds=False)
                    continue
                _judge(report, f"{name}, {visit}", *figures, is_linear)
                for sql, seconds in figures[1].slowest if shows_queries else ():
                    print(f"    {seconds * 1000:.1f} ms: {sql}")


def _measured(
    sites: list[tuple[Install, Mover]], visit: str, rounds: int, by_cpu: bool
) -> list[Figures]:
    """The first visit is made beside the mover. The cost is that of the quickest."""

    def once(install: Install) -> dict[str, Any]:
        return install.call("visit", install.site.url, visit)

    def ms(sample: dict[str, Any]) -> float:
        return 1000 * (sample["cpu_s"] if by_cpu else sample["ended"] - sample["began"])

    firsts, waits = [], []
    for install, mover in sites:
        with mover.moving():
            firsts.append(once(install))
        waits.append(1000 * mover.longest_wait(firsts[-1]["began"], firsts[-1]["ended"]))
    later = [[once(install) for install, _ in sites] for _ in range(rounds)]
    quickest = [min(own, key=ms) for own in zip(firsts, *later, strict=True)]
    return [
        Figures(ms(best), wait, best["queries"], best["slowest"])
        for best, wait in zip(quickest, waits, strict=True)
    ]


def _judge(report: Report, what: str, small: Figures, large: Figures, is_linear: bool) -> None:
    most = MAX_LINEAR_RATIO if is_linear else MAX_RATIO
    ratio = max(large.ms, _LEAST_COST_MS) / max(small.ms, _LEAST_COST_MS)
    wait_ms = max(small.wait_ms, large.wait_ms)
    figure = (
        f"{small.ms:.1f} to {large.ms:.1f} ms, {ratio:.1f} times; "
        f"{small.queries} to {large.queries} queries; a move waited {wait_ms:.0f} ms"
    )
    target = f"at most {most} times and {LONGEST_WAIT_MS} ms"
    report(what, figure, target=target, holds=ratio <= most and wait_ms <= LONGEST_WAIT_MS)
