"""Where `faceup bot` keeps its tokens: one JSON object a line, and a name's last line wins.

The file is only ever appended to, so bots that start together cannot lose each other's tokens.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import platformdirs

from faceup_client.transport import json_object


class BadTokenFile(Exception):
    pass


def default_path() -> Path:
    return platformdirs.user_config_path("faceup") / "bot-tokens.jsonl"


class TokenFile:
    def __init__(self, path: Path, url: str) -> None:
        """Fails now if it cannot write, rather than after a player is made."""
        self.path, self._url = path, url
        self._tokens: dict[str, str] = {}
        with self._opened() as file:
            file.seek(0)
            text = file.read()
            for number, line in enumerate(text.splitlines(), 1):
                if line.strip():
                    self._read(number, line)
            path.chmod(0o600)
            if text and not text.endswith("\n"):
                file.write("\n")

    def find(self, name: str | None) -> tuple[str, str] | None:
        """A name and its token. With no name given, this site's first bot."""
        known = self._tokens.items()
        return next((pair for pair in known if name is None or _same(name, pair[0])), None)

    def keep(self, name: str, token: str | None) -> None:
        """None forgets the name."""
        with self._opened() as file:
            file.write(json.dumps({"url": self._url, "name": name, "token": token}) + "\n")

    def _read(self, number: int, line: str) -> None:
        match json_object(line):
            case {"url": self._url, "name": str(name), "token": str(token)}:
                self._tokens[name] = token
            case {"url": self._url, "name": str(name), "token": None}:
                self._tokens.pop(name, None)
            case {"url": str(), "name": str(), "token": str() | None}:
                pass
            case _:
                raise BadTokenFile(
                    f"line {number} of {self.path} is not a saved token. "
                    "Mend it, or name another file with --token-file."
                )

    @contextmanager
    def _opened(self) -> Iterator[TextIO]:
        try:
            if self.path.exists() and not self.path.is_file():
                raise BadTokenFile(f"cannot keep tokens in {self.path}: it is not a regular file")
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600)
            with os.fdopen(descriptor, "a+", encoding="utf-8", errors="replace") as file:
                yield file
        except OSError as error:
            raise BadTokenFile(f"cannot keep tokens in {self.path}: {error.strerror}") from error


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
