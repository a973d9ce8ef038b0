"""`faceup solve`: verdicts on standard output, progress and a summary on standard error."""

import argparse
import json
import math
import re
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import webencodings

from faceup_engine.board import Board
from faceup_engine.dealing import BadSeed, clean_seed, deal, seed_notice
from faceup_engine.game import Game
from faceup_engine.layout_checks import BadLayout
from faceup_engine.layouts import MAX_BYTES, check_size, parse_layouts
from faceup_engine.notation import format_line
from faceup_engine.seed_ranges import Seeds
from faceup_engine.variants import GAMES
from faceup_solver.process import solve_in_child
from faceup_solver.verdict import Solution, SolverFailed, Verdict

DEFAULT_TIME_LIMIT_S = 10
PROGRESS_INTERVAL_S = 5.0
_INTERRUPTED = 130


class CannotSolve(Exception):
    pass


class _Deal(NamedTuple):
    seed: str | None
    board: Board


def add_solve_command(command: argparse.ArgumentParser) -> None:
    command.add_argument("--game", required=True, choices=GAMES)
    source = command.add_mutually_exclusive_group(required=True)
    source.add_argument("--seed", help="1 to 64 of a-z, 0-9 and hyphens")
    source.add_argument("--seeds", help="numbers and ranges, such as 1-100,250")
    source.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="board text, Solvitaire JSON or Klondike-Solver deals; - is standard input",
    )
    budget = command.add_mutually_exclusive_group()
    budget.add_argument(
        "--time-limit",
        metavar="SECONDS",
        default=str(DEFAULT_TIME_LIMIT_S),
        help="CPU time for each deal; default %(default)s",
    )
    budget.add_argument(
        "--positions",
        metavar="N",
        help="positions to search for each deal, which gives the same result on any machine",
    )
    command.add_argument(
        "--shortest", action="store_true", help="spend all of that budget on shortening the line"
    )
    command.add_argument("--json", action="store_true", help="print one JSON object a deal")
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    try:
        _solve_all(options)
    except (BadSeed, CannotSolve, SolverFailed) as error:
        sys.exit(f"faceup: {error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _solve_all(options: argparse.Namespace) -> None:
    game = GAMES[options.game]
    positions = None if options.positions is None else _positions(options.positions)
    limit_s = None if positions else _time_limit(options.time_limit)
    total, deals = _deals(game, options)
    tally, cpu_ms = Counter[Verdict](), 0
    try:
        with _progress(tally, total):
            for seed, board in deals:
                solution = solve_in_child(
                    game, board, limit_s, positions=positions, shortest=options.shortest
                )
                tally[solution.verdict] += 1
                cpu_ms += solution.cpu_ms
                text = (
                    _as_json(seed, solution)
                    if options.json
                    else _as_text(seed, solution, positions)
                )
                print(text, flush=True)
    finally:
        if done := tally.total():
            counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict)
            noun = "deal" if done == 1 else "deals"
            print(f"{done} {noun} in {cpu_ms / 1000:.2f} CPU seconds: {counts}", file=sys.stderr)


def _time_limit(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise CannotSolve(f"--time-limit is a number of seconds above 0, such as 2.5, not {text!r}")
    return seconds


def _positions(text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,15}\s*", text) or not int(text):
        raise CannotSolve(f"--positions is a whole number above 0, such as 500000, not {text!r}")
    return int(text)


def _deals(game: Game, options: argparse.Namespace) -> tuple[int, Iterable[_Deal]]:
    if options.seed is not None:
        return 1, [_dealt(game, clean_seed(options.seed))]
    if options.seeds is None:
        boards = _read_layouts(game, options.file)
        return len(boards), [_Deal(None, board) for board in boards]
    seeds = Seeds(options.seeds)
    return seeds.count, (_dealt(game, seed) for seed in seeds)


def _dealt(game: Game, seed: str) -> _Deal:
    if notice := seed_notice(game, seed):
        print(f"faceup: seed {seed}: {notice}", file=sys.stderr)
    return _Deal(seed, deal(game, seed))


def decode_layout(data: bytes) -> str:
    """UTF-8, unless a byte-order mark says that it is UTF-16."""
    check_size(len(data))
    with suppress(UnicodeDecodeError):
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
        if "\0" not in text:
            return text
    raise BadLayout("the file is not text in UTF-8 or UTF-16: save it as UTF-8")


def _read_layouts(game: Game, path: str) -> list[Board]:
    name = "standard input" if path == "-" else path
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            boards, titles = parse_layouts(game, decode_layout(file.read(MAX_BYTES + 1)))
    except OSError as error:
        raise CannotSolve(f"cannot read {name}: {error.strerror}") from error
    except BadLayout as error:
        raise CannotSolve(f"{name}: {error}") from error
    for line in titles:
        print(f"faceup: {name}: line {line} is taken for a title, and not solved", file=sys.stderr)
    return boards


@contextmanager
def _progress(tally: Counter[Verdict], total: int) -> Iterator[None]:
    started, finished = time.monotonic(), threading.Event()

    def report() -> None:
        while not finished.wait(PROGRESS_INTERVAL_S):
            elapsed = time.monotonic() - started
            sys.stderr.write(f"{tally.total()} of {total} done after {elapsed:.0f} s\n")

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield
    finally:
        finished.set()
        reporter.join()


def _as_json(seed: str | None, solution: Solution) -> str:
    line = None if solution.line is None else [str(move) for move in solution.line]
    return json.dumps({"seed": seed, **solution._asdict(), "line": line})


def _as_text(seed: str | None, solution: Solution, positions: int | None) -> str:
    """The cost is in the budget's unit, so that with positions the whole line repeats."""
    name = "layout" if seed is None else f"seed {seed}"
    cost = f"{solution.positions} positions" if positions else f"{solution.cpu_ms} ms"
    if solution.line is None:
        ran_out = f"{'the budget' if positions else 'time'} ran out after"
        why = ran_out if solution.verdict is Verdict.UNKNOWN else "proven in"
        return f"{name}: {solution.verdict} ({why} {cost})"
    proof = ", the shortest possible" if solution.proven_shortest else ""
    moves = f"{len(solution.line)} moves{proof}"
    return f"{name}: winnable in {moves} ({cost}): {format_line(solution.line)}"
