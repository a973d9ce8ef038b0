"""A run's findings as sentences, as a table, and as JSON. The report uses the same words."""

from collections.abc import Iterator, Sequence

from faceup_lab.evaluation.results import Ending, Result
from faceup_lab.evaluation.scores import Comparison, Score, Split
from faceup_lab.terminal import as_text, counted

HEADINGS = ("Bot", "Won", "Rate", "95% interval", "Cards home", "Moves a win", "Time", "Failed")
_SEEDS_SHOWN = 40
_LINES_SHOWN, _LINE_LENGTH = 3, 200
_LOST_TO = {
    Ending.ACTION_LIMIT: "the limit on actions",
    Ending.EXCEPTION: "an exception",
    Ending.CRASH: "a crash",
    Ending.ILLEGAL_MOVE: "an illegal move",
    Ending.TIME_LIMIT: "the time limit",
    Ending.PRINTED: "printing",
}


def row_of(score: Score) -> tuple[str, ...]:
    low, high = score.interval
    return (
        as_text(score.bot),
        f"{score.won}/{score.played}",
        f"{score.win_rate:.1%}",
        f"{low:.1%} to {high:.1%}",
        f"{score.cards_home:.1f}",
        "-" if score.moves_per_win is None else f"{score.moves_per_win:.1f}",
        duration(score.ms_per_game),
        str(score.failed),
    )


def duration(ms: float) -> str:
    return f"{ms / 1000:.2f} s" if ms >= 1000 else f"{ms:.{0 if ms >= 10 else 1}f} ms"


def losses(scores: Sequence[Score]) -> Iterator[str]:
    for score in scores:
        if score.losses and (lost := sum(score.losses)):
            winnable, unwinnable, unknown = score.losses
            yield (
                f"{score.bot} lost {counted(lost, 'deal')}: {winnable} winnable, "
                f"{unwinnable} unwinnable and {unknown} undecided."
            )


def findings(pair: Comparison) -> Iterator[str]:
    if pair.wins.one or pair.wins.other:
        yield f"Deals that only one won: {_verdict(pair, pair.wins, 'wins more often')}"
    else:
        yield "They won the same deals." if pair.both_won else "Neither won a deal."
    if pair.moves.one or pair.moves.other:
        shared = f"{counted(pair.both_won, 'deal')} that both won"
        yield f"Shorter wins, of {shared}: {_verdict(pair, pair.moves, 'wins in fewer moves')}"


def differing_seeds(pair: Comparison) -> Iterator[tuple[str, list[str]]]:
    for score, seeds in ((pair.one, pair.wins.one), (pair.other, pair.wins.other)):
        if seeds:
            yield f"Seeds that only {score.bot} won", seeds


def failures(score: Score) -> Iterator[tuple[str, str]]:
    """Each is a sentence, and its first game's traceback or output."""
    for ending, cause in _LOST_TO.items():
        if game := score.first_with.get(ending):
            lost = f"{score.bot} lost {counted(score.endings[ending], 'game')} to {cause}"
            yield f"{lost}. On seed {game.seed}, {game.reason}", game.traceback
    if game := score.first_printed:
        printed = f"{score.bot} printed in {counted(score.printed, 'game')}"
        yield f"{printed}. On seed {game.seed}, it ended with:", game.output


def first_failure(bot: str, game: Result) -> str:
    return f"{bot} failed on seed {game.seed}, and the run goes on: {game.reason}"


def as_lines(title: str, scores: Sequence[Score], pairs: Sequence[Comparison]) -> Iterator[str]:
    yield from (title, "")
    rows = [HEADINGS, *map(row_of, scores)]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for bot, *figures in rows:
        yield "  ".join([bot.ljust(first), *map(str.rjust, figures, widths)])
    if sentences := list(losses(scores)):
        yield from ("", *sentences)
    for pair in pairs:
        yield from ("", f"{pair.one.bot} against {pair.other.bot}")
        yield from (f"  {sentence}" for sentence in findings(pair))
        for label, seeds in differing_seeds(pair):
            more = f" and {rest} more, in --json" if (rest := len(seeds[_SEEDS_SHOWN:])) else ""
            yield f"  {label}: {','.join(seeds[:_SEEDS_SHOWN])}{more}"
    for score in scores:
        for sentence, detail in failures(score):
            yield from ("", sentence)
            lines = detail.expandtabs().splitlines()
            if score.played > 1:  # a run of one seed is for finding a fault
                lines = [line[:_LINE_LENGTH] for line in lines[-_LINES_SHOWN:]]
            yield from (f"  {line}" for line in lines)


def as_json(score: Score, pairs: Sequence[Comparison]) -> dict[str, object]:
    both_ways = (each for pair in pairs for each in (pair, pair.swapped()))
    return {
        **score.counts(),
        "win_rate": score.win_rate,
        "interval": score.interval,
        "cards_home": score.cards_home,
        "moves_per_win": score.moves_per_win,
        "ms_per_game": round(score.ms_per_game, 1),
        "endings": score.endings,
        "losses": score.losses._asdict() if score.losses else None,
        "against": [
            {"bot": pair.other.bot, "wins": _json_of(pair.wins), "moves": _json_of(pair.moves)}
            for pair in both_ways
            if pair.one is score
        ],
    }


def _json_of(split: Split) -> dict[str, object]:
    return {
        "better": split.one,
        "worse": split.other,
        "p_value": split.p_value,
        "could_be_chance": split.could_be_chance,
    }


def _verdict(pair: Comparison, split: Split, merit: str) -> str:
    counts = f"{len(split.one)} for {pair.one.bot}, {len(split.other)} for {pair.other.bot}"
    p_value = "p < 0.001" if split.p_value < 0.001 else f"p = {split.p_value:.3f}"
    if split.could_be_chance:
        return f"{counts}. That could be chance ({p_value})."
    better = pair.one if len(split.one) > len(split.other) else pair.other
    return f"{counts}. That is unlikely to be chance ({p_value}): {better.bot} {merit}."
