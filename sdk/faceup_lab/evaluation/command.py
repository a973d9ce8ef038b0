"""`faceup eval`: findings on standard output, and progress on standard error."""

import argparse
import json
import os
import re
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from faceup_client.playing import MOST_ACTIONS
from faceup_engine.seed_ranges import BASELINE_SEEDS, Seeds
from faceup_engine.variants import GAMES
from faceup_lab.bots.loading import BOT_NAMES, BUILT_IN
from faceup_lab.errors import CannotPlay
from faceup_lab.evaluation import games_file, summary
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.losses import sort_losses
from faceup_lab.evaluation.pool import Pool
from faceup_lab.evaluation.report import report
from faceup_lab.evaluation.results import Result
from faceup_lab.evaluation.scores import Score, compare
from faceup_lab.terminal import INTERRUPTED, as_text, between, counted, say, stop_with


def add_eval_command(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("bots", metavar="BOT", nargs="+", help=BOT_NAMES)
    add("--game", required=True, choices=GAMES)
    add(
        "--seeds",
        type=_seeds,
        default="baseline",
        help=f"such as 1-100,250; the default is baseline, which is {BASELINE_SEEDS}",
    )
    add("--workers", metavar="N", type=between(1, 1024), help="games at once; one for each core")
    add = command.add_argument_group("conditions of play").add_argument
    add("--no-undo", action="store_true", help="undo and restart are illegal")
    add("--no-print", action="store_true", help="a bot that prints loses that game")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=between(0.01, 86_400, float),
        default=Conditions.time_limit_s,
        help="for a game; default %(default)s",
    )
    add(
        "--max-actions",
        metavar="N",
        type=between(1, MOST_ACTIONS),
        default=Conditions.max_actions,
        help="moves and undos in a game; default %(default)s",
    )
    add("--keep-state", action="store_true", help="do not start each game from a fresh process")
    add = command.add_argument_group("results").add_argument
    add("--json", action="store_true", help="print one JSON object a bot")
    add("--jsonl", metavar="FILE", type=Path, help="write every game, for faceup verify")
    add("--html", metavar="FILE", type=Path, help="write a report with charts")
    command.set_defaults(run=_run, mixes_arguments=True)


def _seeds(text: str) -> Seeds:
    try:
        return Seeds(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _run(options: argparse.Namespace) -> None:
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        is_complete = _evaluate(options)
    except CannotPlay as error:
        stop_with(error)
    except BrokenPipeError:
        raise
    except OSError as error:
        stop_with(f"cannot write {error.filename or 'the results'}: {error.strerror}")
    except KeyboardInterrupt:
        is_complete = False
    finally:
        signal.signal(signal.SIGTERM, usual)
    if not is_complete:
        sys.exit(INTERRUPTED)


def _evaluate(options: argparse.Namespace) -> bool:
    conditions = Conditions(
        game=options.game,
        undo=not options.no_undo,
        max_actions=options.max_actions,
        time_limit_s=options.time_limit,
        may_print=not options.no_print,
        keeps_state=options.keep_state,
    )
    bots, seeds = _labelled(options.bots), options.seeds
    _check_outputs(options.jsonl, options.html)
    scores = [Score(label) for label in bots]
    with ExitStack() as stack:
        pool = stack.enter_context(closing(Pool(bots, conditions, options.workers or _cores())))
        pool.load()
        # Only now, so that a mistyped name costs no earlier results.
        file = options.jsonl and stack.enter_context(options.jsonl.open("w", encoding="utf-8"))
        is_complete = _play(pool, conditions, seeds, scores, file)
    title = conditions.in_words(seeds)
    if is_complete:
        losses = sort_losses(GAMES[options.game], [score.games for score in scores])
        for score, found in zip(scores, losses, strict=True):
            score.losses = found
    else:
        title += f", stopped after {counted(scores[0].played, 'deal')}"
    if scores[0].played:
        _conclude(title, conditions, scores, options)
    return is_complete


def _play(
    pool: Pool, conditions: Conditions, seeds: Seeds, scores: list[Score], file: TextIO | None
) -> bool:
    if file:
        games_file.write_start(file, conditions, seeds, (score.bot for score in scores))
    with suppress(KeyboardInterrupt), _progress(seeds.count * len(scores)) as on_game:
        for games in pool.play(seeds, on_game):
            with _deferred_interrupt():
                for score in scores:
                    score.add(games[score.bot])
                if file:
                    games_file.write_games(file, games)
    is_complete = scores[0].played == seeds.count
    if file:
        games_file.write_totals(file, scores, is_complete)
    return is_complete


def _conclude(
    title: str, conditions: Conditions, scores: list[Score], options: argparse.Namespace
) -> None:
    pairs = compare(scores)
    try:
        if options.json:
            print(
                *(json.dumps(summary.as_json(each, pairs)) for each in scores), sep="\n", flush=True
            )
        else:
            for line in summary.as_lines(title, scores, pairs):
                say(line)
    finally:
        if options.html:
            options.html.write_text(report(title, conditions, scores, pairs), encoding="utf-8")


def _labelled(names: list[str]) -> dict[str, str]:
    """A bot may meet itself, to show whether its play repeats."""
    bots, times = {}, Counter[str]()
    for name in names:
        times[name] += 1
        bots[name if times[name] == 1 else f"{name} ({times[name]})"] = name
    return bots


def _check_outputs(jsonl: Path | None, html: Path | None) -> None:
    """Before the run, which may take hours."""
    if jsonl and html and jsonl.resolve() == html.resolve():
        raise CannotPlay("--jsonl and --html need a file each")
    for path in filter(None, (jsonl, html)):
        if re.search(r"\.py(:|$)", path.name) or str(path) in BUILT_IN:
            raise CannotPlay(f"{path} looks like a bot. Give --jsonl and --html a file to write")
        if str(path) == "-":
            raise CannotPlay("--jsonl and --html write to a file. For standard output, use --json")
        existed = path.exists()
        path.open("a").close()
        if not existed:
            path.unlink()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _progress(total: int) -> Iterator[Callable[[str, Result], None]]:
    has_failed = set[str]()

    def on_game(bot: str, game: Result) -> None:
        if game.ending.is_failure and bot not in has_failed:
            has_failed.add(bot)
            bar.write(as_text(summary.first_failure(bot, game)), sys.stderr)
        bar.update()

    # A log should not fill up with bars.
    every_s = 0.1 if sys.stderr.isatty() else 10
    with tqdm(total=total, unit="game", mininterval=every_s, miniters=1, smoothing=0) as bar:
        yield on_game


@contextmanager
def _deferred_interrupt() -> Iterator[None]:
    """Defers Ctrl-C, so that a deal is counted for every bot or for none."""
    held = list[int]()
    stops = (signal.SIGINT, signal.SIGTERM)
    usual = [signal.signal(stop, lambda number, _: held.append(number)) for stop in stops]
    try:
        yield
    finally:
        for stop, handler in zip(stops, usual, strict=True):
            signal.signal(stop, handler)
    for number in held:
        signal.raise_signal(number)
