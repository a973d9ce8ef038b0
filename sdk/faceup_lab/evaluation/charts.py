"""The report's charts. Each is rows of SVG that stretch to any width, under text that does not."""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import quantiles
from xml.etree.ElementTree import Element

from faceup_lab.evaluation.markup import tag
from faceup_lab.evaluation.scores import Comparison, Score

_TICKS = 4
_HEIGHT = 22


def win_rates(scores: Sequence[Score]) -> Element:
    rows = []
    for score in scores:
        low, high = score.interval
        figures = f"{score.win_rate:.1%}, between {low:.1%} and {high:.1%}"
        marks = [_box(0, score.win_rate, "fill"), _whisker(low, high)]
        rows.append(_row(score.bot, figures, marks))
    caption = "The share of deals won. The line is its 95% interval."
    return _chart("Wins", caption, rows, lambda share: f"{share:.0%}")


def spreads(
    title: str,
    values: Mapping[str, Sequence[float]],
    written: Callable[[float], str],
    top: float | None = None,
) -> Element:
    """A box plot for each bot that has values."""
    most = top or _rounded_up(max((max(each) for each in values.values() if each), default=1))
    rows = []
    for bot, each in values.items():
        if not each:
            rows.append(_row(bot, "none", []))
            continue
        low, middle, high = quantiles(each, method="inclusive") if each[1:] else [each[0]] * 3
        figures = f"median {written(middle)}, from {written(min(each))} to {written(max(each))}"
        marks = [
            _box(low / most, high / most, "fill"),
            _whisker(min(each) / most, max(each) / most),
            tag("circle", cx=_percent(middle / most), cy=_HEIGHT / 2, r=4),
        ]
        rows.append(_row(bot, figures, marks))
    caption = "The box holds the middle half, the dot is the median, and the line spans them all."
    return _chart(title, caption, rows, lambda share: written(share * most))


def shared_deals(pair: Comparison) -> Element:
    played, only_one, only_other = pair.one.played, len(pair.wins.one), len(pair.wins.other)
    parts = {
        "one": (f"only {pair.one.bot}", only_one),
        "both": ("both won", pair.both_won),
        "other": (f"only {pair.other.bot}", only_other),
        "neither": ("neither", played - only_one - only_other - pair.both_won),
    }
    boxes, done = [], 0
    for kind, (_, count) in parts.items():
        boxes.append(_box(done / played, (done := done + count) / played, kind))
    key = (tag("li", f"{label}: {count}", class_=kind) for kind, (label, count) in parts.items())
    return tag("div", _strip(boxes), tag("ul", *key, class_="key"))


def _chart(title: str, caption: str, rows: list[Element], label: Callable[[float], str]) -> Element:
    ticks = (tag("span", label(tick / _TICKS)) for tick in range(_TICKS + 1))
    axis = tag("div", *ticks, class_="axis", aria_hidden="true")
    return tag("section", tag("h2", title), *rows, axis, tag("p", caption, class_="note"))


def _row(bot: str, figures: str, marks: list[Element]) -> Element:
    places = (_percent(tick / _TICKS) for tick in range(_TICKS + 1))
    grid = [tag("line", x1=x, x2=x, y1=0, y2=_HEIGHT, class_="grid") for x in places]
    words = tag("p", tag("b", bot), tag("span", figures), class_="row")
    return tag("div", words, _strip(grid + marks))


def _strip(marks: list[Element]) -> Element:
    """The words beside it say all that it shows."""
    return tag("svg", *marks, width="100%", height=_HEIGHT, aria_hidden="true")


def _box(start: float, end: float, kind: str) -> Element:
    width = _percent(end - start)
    return tag("rect", x=_percent(start), width=width, y=2, height=_HEIGHT - 4, class_=kind)


def _whisker(start: float, end: float) -> Element:
    return tag("line", x1=_percent(start), x2=_percent(end), y1=_HEIGHT / 2, y2=_HEIGHT / 2)


def _percent(share: float) -> str:
    return f"{share:.2%}"


def _rounded_up(value: float) -> float:
    """So that every tick is a round number."""
    step = max(value, _TICKS) / _TICKS
    unit = 10.0 ** math.floor(math.log10(step))
    return _TICKS * unit * math.ceil(step / unit)
