"""Geometry for the charts that templates draw as SVG."""

from collections.abc import Sequence
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 56, 390, 12, 128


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
    """Each line holds a player's running total of time or moves, with one value for each win."""
    if not lines:
        return None
    tallest, longest = max(map(len, lines)), max(line[-1] for line in lines)

    def point(height: int, value: int) -> Point:
        x = LEFT + (RIGHT - LEFT) * value / (longest or 1)
        return Point(round(x, 1), round(BOTTOM - (BOTTOM - TOP) * height / tallest, 1), value)

    drawn = [[point(*step) for step in enumerate([0, *line])] for line in lines]
    return WinChart(drawn, tallest, longest)
