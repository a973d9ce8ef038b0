"""`faceup verify`: checks the results of a daily, a tournament or an eval, a line at a time."""

import argparse
import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import webencodings

from faceup_lab.audit import Audit
from faceup_lab.checks import Fault, Record, choice, quoted
from faceup_lab.evaluation.games_file import EvalAudit
from faceup_lab.terminal import INTERRUPTED, counted, say
from faceup_lab.tournament_audit import TournamentAudit

# Five times what the longest line of moves needs.
MAX_LINE_LENGTH = 1_000_000
_PROGRESS_EVERY = 10_000
_PADDING = re.compile(r"\s*(?:```[a-z]*\s*)?")  # a blank line, or a chat's code fence

_AnyAudit = Audit | TournamentAudit | EvalAudit
_AUDITS: dict[str, type[_AnyAudit]] = {
    "daily": Audit,
    "tournament": TournamentAudit,
    "eval": EvalAudit,
}


def add_verify_command(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "file", metavar="FILE", help="a results.jsonl, or eval's --jsonl; - is standard input"
    )
    command.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    name = "standard input" if options.file == "-" else options.file
    try:
        with _opened(options.file) as file:
            audit = _audit(file)
    except OSError as error:
        sys.exit(f"faceup: cannot read {name}: {error.strerror}")
    except Fault as fault:
        sys.exit(f"faceup: {name}: {fault}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    if isinstance(audit, Audit):
        _report_daily(audit)
    elif isinstance(audit, TournamentAudit):
        _report_tournament(audit)
    else:
        _report_eval(audit)


def _report_daily(audit: Audit) -> None:
    par = "no par" if audit.par is None else f"par {audit.par}"
    print(f"{audit.game.name}, {audit.date}, seed {audit.seed}, {par}")
    for (league, by), size in audit.sizes.items():
        print(f"  {league} by {by}: {size}")
    print(f"Verified {counted(audit.count, 'result')}: the deal, every line and every rank hold.")


def _report_tournament(audit: TournamentAudit) -> None:
    terms = f"{counted(audit.deals, 'deal')}, {audit.league} by {audit.by}"
    say(f"{audit.name}: {audit.game.name}, {terms}, {audit.status}")
    for reason, count in audit.discounted.items():
        say(f"  not counted, as {reason}: {counted(count, 'game')}")
    played = f"{counted(audit.count, 'entrant')} and {counted(audit.games, 'game')}"
    say(f"Verified {played}: every deal, line, time, total and rank holds.")


def _report_eval(audit: EvalAudit) -> None:
    say(audit.conditions.in_words(audit.seeds) + ("" if audit.is_complete else ", stopped early"))
    for score in audit.scores:
        say(f"  {score.bot}: won {score.won} of {score.played}, failed {score.failed}")
    games = counted(sum(score.played for score in audit.scores), "game")
    say(f"Verified {games}: every action, win and total holds.")


def _opened(path: str) -> TextIO:
    source = sys.stdin.fileno() if path == "-" else Path(path)
    raw = io.BufferedReader(io.FileIO(source, closefd=path != "-"))
    # PowerShell's `>` writes UTF-16, with a byte-order mark.
    _, encoding = webencodings.decode(raw.peek(), "utf-8")
    return io.TextIOWrapper(raw, encoding.name, errors="replace")


def _audit(file: TextIO) -> _AnyAudit:
    audit, number, done = None, 0, 0
    try:
        for number, text in _lines(file):  # noqa: B007
            if audit is None:
                audit = _begin(_record(text))
                continue
            audit.check(_record(text))
            if (done := done + 1) % _PROGRESS_EVERY == 0:
                print(f"{done} records hold so far", file=sys.stderr)
        if audit:
            audit.finish()
    except Fault as fault:
        raise Fault(f"line {number}: {fault}") from None
    if audit is None:
        raise Fault("it is empty")
    return audit


def _begin(first: Record) -> _AnyAudit:
    return _AUDITS[choice(first, "type", _AUDITS)](first)


def _lines(file: TextIO) -> Iterator[tuple[int, str]]:
    lines = iter(lambda: file.readline(MAX_LINE_LENGTH + 1).removeprefix("\N{BOM}"), "")
    return ((number, text) for number, text in enumerate(lines, 1) if not _PADDING.fullmatch(text))


def _number(text: str) -> int | float:
    """Pandas writes 6 back as 6.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _record(text: str) -> Record:
    if len(text) > MAX_LINE_LENGTH:
        raise Fault(f"it is longer than {MAX_LINE_LENGTH:,} characters")
    if text.strip() == "{" or re.match(r"\s*\[\s*(?:\{|$)", text):
        undo = "jq -c ." if text.strip() == "{" else "jq -c '.[]'"
        raise Fault(f"it has been reformatted. For one record a line, pass it through: {undo}")
    try:
        record = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{"):
            raise Fault(f"it is cut short or damaged, at character {error.pos + 1}") from None
        record = None
    except (ValueError, RecursionError):
        raise Fault("it has a number too long, or nesting too deep, to be a record") from None
    match record:
        case {"error": {"message": message}}:
            raise Fault(f"it holds the server's refusal instead of results: {quoted(message)}")
        case dict():
            return record
    raise Fault(f"results.jsonl has one JSON object a line, and this is {quoted(text.strip())}")
