"""A run as one HTML file, which needs no script and no network."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from faceup_engine.cards import DECK
from faceup_lab.evaluation import charts, summary
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.markup import tag
from faceup_lab.evaluation.scores import Comparison, Score
from faceup_sdk import __version__

_METHOD = (
    "Every bot played the same deals, with at most {limits.max_actions:,} actions and "
    "{limits.time_limit_s:g} seconds for each. Intervals are Wilson's. A pair is judged by an "
    "exact sign test on the deals where they differ, with Holm's correction for the number of "
    "pairs, and a p of 0.05 or more is called chance. Made by faceup {version}."
)


def report(
    title: str, conditions: Conditions, scores: Sequence[Score], pairs: Sequence[Comparison]
) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", files("faceup_lab.evaluation").joinpath("report.css").read_text("utf-8")),
    )
    main = tag(
        "main",
        tag("h1", title),
        _table(scores),
        *(tag("p", sentence) for sentence in summary.losses(scores)),
        tag("div", *_charts(scores), class_="charts"),
        *map(_comparison, pairs),
        *_failures(scores),
        tag("p", _METHOD.format(limits=conditions, version=__version__), class_="note"),
    )
    page = tag("html", head, tag("body", main), lang="en")
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _table(scores: Sequence[Score]) -> Element:
    headings = tag("tr", *(tag("th", heading, scope="col") for heading in summary.HEADINGS))
    rows = (
        tag("tr", tag("th", bot, scope="row"), *(tag("td", figure) for figure in figures))
        for bot, *figures in map(summary.row_of, scores)
    )
    table = tag("table", tag("thead", headings), tag("tbody", *rows))
    return tag("div", table, class_="scrolls", role="region", aria_label="Scores", tabindex=0)


def _charts(scores: Sequence[Score]) -> Iterator[Element]:
    def number(value: float) -> str:
        return f"{value:g}"

    yield charts.win_rates(scores)
    home = {score.bot: [game.cards_home for game in score.games] for score in scores}
    yield charts.spreads("Cards home", home, number, top=len(DECK))
    yield charts.spreads("Moves a win", {each.bot: each.winning_lengths for each in scores}, number)
    times = {score.bot: [game.elapsed_ms for game in score.games] for score in scores}
    yield charts.spreads("Time a game", times, summary.duration)


def _comparison(pair: Comparison) -> Element:
    return tag(
        "section",
        tag("h2", f"{pair.one.bot} against {pair.other.bot}"),
        charts.shared_deals(pair),
        *(tag("p", sentence) for sentence in summary.findings(pair)),
        *(
            tag("details", tag("summary", label), tag("pre", ",".join(seeds)))
            for label, seeds in summary.differing_seeds(pair)
        ),
    )


def _failures(scores: Sequence[Score]) -> Iterator[Element]:
    parts = []
    for score in scores:
        for sentence, detail in summary.failures(score):
            parts += [tag("p", sentence), *([tag("pre", detail)] if detail else [])]
    if parts:
        yield tag("section", tag("h2", "Failures and output"), *parts)
