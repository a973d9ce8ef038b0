"""Geometry for the charts that templates draw as SVG."""

from collections.abc import Mapping, Sequence
from math import ceil, log
from typing import NamedTuple

from fair_play.pace_strip import PaceBarJson

LEFT, RIGHT, TOP, BOTTOM = 56, 390, 12, 128
_SHORTEST_MS, _LONGEST_MS = 30, 60_000
_PACE_LEVELS = {100: "0.1 s", 1000: "1 s", 10_000: "10 s", 60_000: "1 min"}
_GAP_STEPS = [size * 10**power for power in range(1, 7) for size in (1, 2, 5)]
_MOST_GAP_STEPS = 5


class Point(NamedTuple):
    x: float
    y: float
    value: int


class Trend(NamedTuple):
    points: list[Point]
    highest: int
    lowest: int


def trend(values: Sequence[int]) -> Trend | None:
    """Oldest first. One value makes no trend."""
    if len(values) < 2:
        return None
    highest, lowest = max(values), min(values)
    points = [
        Point(
            round(LEFT + (RIGHT - LEFT) * index / (len(values) - 1), 1),
            round(BOTTOM - (BOTTOM - TOP) * (value - lowest) / (highest - lowest or 1), 1),
            value,
        )
        for index, value in enumerate(values)
    ]
    return Trend(points, highest, lowest)


class WinChart(NamedTuple):
    lines: list[list[Point]]
    tallest: int
    longest: int


def win_chart(lines: Sequence[Sequence[int]]) -> WinChart | None:
    """Each line holds a player's running total of time or moves, with one value for each win.

    One win makes no chart.
    """
    if sum(map(len, lines)) < 2:
        return None
    tallest, longest = max(map(len, lines)), max(line[-1] for line in lines)

    def point(height: int, value: int) -> Point:
        x = LEFT + (RIGHT - LEFT) * value / (longest or 1)
        return Point(round(x, 1), round(BOTTOM - (BOTTOM - TOP) * height / tallest, 1), value)

    drawn = [[point(*step) for step in enumerate([0, *line])] for line in lines]
    return WinChart(drawn, tallest, longest)


class HistogramBar(NamedTuple):
    x: float
    y: float
    height: float
    is_own: bool


class Histogram(NamedTuple):
    bars: list[HistogramBar]
    bar_width: float
    base: int
    lowest: int
    highest: int


def histogram(counts: Mapping[int, int], own_rank: int | None) -> Histogram | None:
    """`counts` is by each bar's lowest score. One bar makes no chart."""
    if sum(map(bool, counts.values())) < 2:
        return None
    width, base, gap = 400, 56, 3
    pitch, tallest = width / len(counts), max(counts.values())
    bars, better = [], 0
    for index, count in enumerate(counts.values()):
        height = round(max(3, base * count / tallest), 1) if count else 0
        is_own = own_rank is not None and better < own_rank <= better + count
        bars.append(HistogramBar(index * pitch + gap / 2, base - height, height, is_own))
        better += count
    return Histogram(bars, pitch - gap, base, min(counts), max(counts))


class GapChart(NamedTuple):
    lines: list[list[Point]]
    levels: list[Point]


def gap_chart(totals: Sequence[Sequence[int]]) -> GapChart:
    """Each player's running total, less the first player's. Totals themselves would all but meet.

    It is 280 by 190, to suit a narrow column.
    """
    left, right, top, bottom = 42, 274, 10, 166
    gaps = [[own - first for own, first in zip(line, totals[0], strict=True)] for line in totals]
    highest, lowest = max(map(max, gaps)), min(-_GAP_STEPS[0], *map(min, gaps))
    step = next(size for size in _GAP_STEPS if highest - lowest <= size * _MOST_GAP_STEPS)

    def point(index: int, gap: int) -> Point:
        x = left + (right - left) * index / (len(gaps[0]) - 1)
        y = top + (bottom - top) * (highest - gap) / (highest - lowest)
        return Point(round(x, 1), round(y, 1), gap)

    lines = [[point(*each) for each in enumerate(line)] for line in gaps]
    levels = range(ceil(lowest / step) * step, highest + 1, step)
    return GapChart(lines, [point(0, gap) for gap in levels])


class PaceBar(NamedTuple):
    x: float
    typical_y: float
    longest_y: float


class PaceStrip(NamedTuple):
    bars: list[PaceBar]
    bar_width: float
    levels: list[tuple[float, str]]


def pace_strip(bars: Sequence[PaceBarJson]) -> PaceStrip:
    """The scale is logarithmic and always the same, so that two games can be compared."""

    def top(ms: int) -> float:
        share = log(max(ms, _SHORTEST_MS) / _SHORTEST_MS, _LONGEST_MS / _SHORTEST_MS)
        return round(min(BOTTOM - 1, BOTTOM - (BOTTOM - TOP) * min(1, share)), 1)

    pitch = (RIGHT - LEFT) / max(1, len(bars))
    drawn = [
        PaceBar(
            round(LEFT + pitch * (index + 0.5), 1),
            top(bar["typical_ms"]),
            top(bar["longest_ms"]),
        )
        for index, bar in enumerate(bars)
    ]
    levels = [(top(ms), label) for ms, label in _PACE_LEVELS.items()]
    return PaceStrip(drawn, round(pitch * 0.75, 1), levels)
