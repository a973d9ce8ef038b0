"""What the commands print."""

import sys

INTERRUPTED = 130


def say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print(as_text(text).encode(encoding, "backslashreplace").decode(encoding), flush=True)


def as_text(text: str) -> str:
    """Names and messages are other people's words, and must not steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
