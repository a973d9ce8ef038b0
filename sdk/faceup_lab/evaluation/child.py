"""A bot's process. It loads the bot, and then plays each seed that it is sent.

A game goes to a journal as it is played, so that a crash loses nothing. The pipe carries only
"loaded" and "ended".
"""

import faulthandler
import gc
import json
import os
import random
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from hashlib import sha256
from io import BufferedWriter, FileIO, TextIOWrapper
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import IO, Any, NoReturn, TextIO

from faceup_client.playing import Bot
from faceup_engine.variants import GAMES
from faceup_lab.bots.loading import BUILT_IN, load_bot, load_no_undo_bot, warm_up
from faceup_lab.errors import CannotPlay, is_own
from faceup_lab.evaluation.conditions import Conditions
from faceup_lab.evaluation.local_site import LocalSite
from faceup_lab.evaluation.workers import GAME_GROUP, JOURNAL, LOAD_LIMIT_S, STACKS
from faceup_sdk.missing import NotInstalled

_SOLVER_POSITIONS = 2_000_000  # per game, searched well within the default time limit


def main(name: str, folder: Path, conditions: Conditions) -> NoReturn:
    requests, replies = _take_pipes()
    stacks = (folder / STACKS).open("a")
    faulthandler.enable(stacks)
    # This watchdog needs no interpreter lock, so it ends a bot that hangs anywhere.
    faulthandler.dump_traceback_later(LOAD_LIMIT_S, file=stacks, exit=True)
    own_threads = _threads()
    try:
        bot = _load(name, conditions)
    except (CannotPlay, NotInstalled) as error:
        _write_json(replies, error=str(error), lacks_extra=isinstance(error, NotInstalled))
        os._exit(1)
    faulthandler.cancel_dump_traceback_later()
    files, offsets = _open_files(), _file_offsets()
    _flush(files)
    gc.freeze()  # so that a fork's collector need not scan what was loaded
    # The built-in bots carry nothing over. Others get a fork of the process as it was loaded.
    needs_fresh_start = not (conditions.keeps_state or name in BUILT_IN)
    forks = needs_fresh_start and _can_fork(own_threads)
    _write_json(replies, plays_again=forks or not needs_fresh_start, source=_source_digest())
    for seed in map(str.strip, requests):
        if forks and (copy := os.fork()):
            _write_json(replies, status=os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1]))
            continue
        if forks:
            _isolate_game(folder, offsets)
        faulthandler.dump_traceback_later(conditions.time_limit_s, file=stacks, exit=True)
        _play(bot, conditions, seed, folder / JOURNAL)
        _flush(files + _open_files())
        faulthandler.cancel_dump_traceback_later()
        if forks:
            os._exit(0)
        _write_json(replies, status=0)
    os._exit(0)  # whatever threads the bot has left running


def _take_pipes() -> tuple[TextIO, TextIO]:
    """From here on the bot reads nothing, and all that it prints goes to standard error."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _load(name: str, conditions: Conditions) -> Bot:
    _seed_random("loading")
    if name == "solver" and GAMES[conditions.game].hides_cards and not conditions.undo:
        return load_no_undo_bot(GAMES[conditions.game])
    bot = load_bot(name, positions=_SOLVER_POSITIONS)
    warm_up(name, conditions.game)
    return bot


def _source_digest() -> str:
    """Of the author's own files that have been imported."""
    modules = (vars(each) for each in [*sys.modules.values()] if type(each) is ModuleType)
    paths = {Path(name) for each in modules if (name := each.get("__file__")) and is_own(name)}
    sources = (path.read_bytes() for path in paths if path.suffix == ".py" and path.is_file())
    return sha256(b"".join(sorted(sources))).hexdigest()


def _threads() -> set[int | None]:
    """Python does not know of those that a compiled library starts, but Linux lists them."""
    native = (int(task.name) for task in Path("/proc/self/task").glob("*"))
    return {*native, *(thread.native_id for thread in threading.enumerate())}


def _can_fork(own_threads: set[int | None]) -> bool:
    """A fork has none of the bot's threads, so it would wait for them for ever, or abort."""
    if numba := sys.modules.get("numba"):
        # Its OpenMP layer aborts in a fork even on one core, where it starts no thread.
        with suppress(ValueError):  # no parallel function has run
            if numba.threading_layer() == "omp":
                return False
    return hasattr(os, "fork") and _threads() <= own_threads


def _isolate_game(folder: Path, offsets: dict[FileIO, int]) -> None:
    # The group's id is saved before the group exists, so that the parent can always kill it.
    (folder / GAME_GROUP).write_text(str(os.getpid()))
    os.setpgid(0, 0)
    for file, place in offsets.items():
        file.seek(place)


def _play(bot: Bot, conditions: Conditions, seed: str, journal_path: Path) -> None:
    _seed_random(f"{conditions.game} {seed}")
    with journal_path.open("w") as journal:
        result = LocalSite(conditions, seed).play(
            bot, lambda batch: _write_json(journal, batch=batch)
        )
        _write_json(journal, result=asdict(result))


def _open_files() -> list[IO[Any]]:
    return [each for each in gc.get_objects() if type(each) in (TextIOWrapper, BufferedWriter)]


def _file_offsets() -> dict[FileIO, int]:
    """Forks share the offset of each open file, so each must reset it."""
    files = (each for each in gc.get_objects() if type(each) is FileIO and not each.closed)
    return {file: file.tell() for file in files if file.seekable() and not file.writable()}


def _flush(files: list[IO[Any]]) -> None:
    """The process ends with no clean-up, which would lose what a bot has logged."""
    for file in files:
        with suppress(OSError, ValueError):
            file.flush()


def _seed_random(text: str) -> None:
    number = int.from_bytes(sha256(text.encode()).digest()[:4])
    random.seed(number)
    for module, function in (("numpy", "random.seed"), ("torch", "manual_seed")):
        if module in sys.modules:
            attrgetter(function)(sys.modules[module])(number)


def _write_json(stream: TextIO, **fields: object) -> None:
    stream.write(json.dumps(fields) + "\n")
    stream.flush()


if __name__ == "__main__":
    bot_name, own_folder, conditions_json = sys.argv[1:]
    del sys.argv[1:]  # a bot's file may read its own options
    main(bot_name, Path(own_folder), Conditions(**json.loads(conditions_json)))
