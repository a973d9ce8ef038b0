"""What the commands read and print."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

INTERRUPTED = 130


@contextmanager
def quiet_on_closed_pipe() -> Iterator[None]:
    """A reader such as `head` may leave before the output ends, which is no error to report."""
    try:
        yield
    except BrokenPipeError:
        sys.exit(1)
    finally:
        try:
            print(end="", flush=True)
        except BrokenPipeError:
            # Or Python would flush again as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(as_text(text).encode(encoding, "backslashreplace").decode(encoding), flush=True)


def as_text(text: str) -> str:
    """Names and messages are untrusted, so their control characters must not be printed."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def stop_with(problem: object) -> NoReturn:
    sys.exit(f"faceup: {as_text(str(problem))}")


def between(low: float, high: float, kind: type[float] = int) -> Callable[[str], float]:
    """Reads an option that is a whole number or, given `float`, a number of seconds."""

    def read(text: str) -> float:
        with suppress(ValueError):
            if low <= (value := kind(text)) <= high:
                return value
        number = "a whole number" if kind is int else "a number of seconds"
        raise argparse.ArgumentTypeError(f"give {number} from {low} to {high}, not {text!r}")

    return read
