"""What stops a command, and how a bot's exceptions are reported."""

import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path

from faceup_engine.variants import GAMES

_KIT = Path(__file__).parents[1]
_LIBRARIES = (
    "<",
    str(_KIT / "faceup_"),
    *(sysconfig.get_path(kind) for kind in ("stdlib", "purelib")),
)
_LONGEST_MESSAGE = 300
_PICKLE_ADVICE = (
    "It was pickled by the script that defined it: move the class to its own module, "
    "and import it in the bot's file before loading the pickle"
)


class CannotPlay(Exception):
    pass


def require_known(game: str) -> None:
    if game not in GAMES:
        raise CannotPlay(f"this version of faceup cannot play {game}")


def described(error: BaseException) -> str:
    """In one line, with the place in the author's own code."""
    lines = traceback.format_exception_only(error)
    text = next(line for line in lines if not line.startswith(" ")).strip()
    if len(text) > _LONGEST_MESSAGE:
        text = text[:_LONGEST_MESSAGE] + "..."
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno))
    text += own_place(reversed(frames))
    if isinstance(error, AttributeError) and "module '__main__'" in text:
        return f"{text}. {_PICKLE_ADVICE}"
    return text


def own_place(frames: Iterable[tuple[str, object]]) -> str:
    """Of files and line numbers, innermost first, the first that is in no library."""
    places = (f" ({Path(file).name}, line {line})" for file, line in frames if is_own(file))
    return next(places, "")


def own_traceback(error: BaseException) -> str:
    """From where the kit called the author's code. Empty if that had no part in it."""
    below = error.__traceback__
    while below and not is_own(below.tb_frame.f_code.co_filename):
        below = below.tb_next
    return "".join(traceback.format_exception(type(error), error, below)) if below else ""


def is_own(file: str) -> bool:
    return not file.startswith(_LIBRARIES)
