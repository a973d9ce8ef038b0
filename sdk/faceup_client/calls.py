"""What the client's groups of methods share."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeVar
from urllib.parse import quote, urlsplit

from faceup_client.errors import NotFound
from faceup_client.transport import Transport

T = TypeVar("T")
By = Literal["time", "moves"]
League = Literal["humans", "bots"]

OVER = ("finished", "cancelled")


class Calls:
    _api: Transport


def id_in(reference: str) -> str:
    """An id, or the link to its page."""
    return urlsplit(reference.strip()).path.rstrip("/").rpartition("/")[2]


def path_of(*parts: str) -> str:
    if not all(str(part).strip(".") for part in parts):
        raise NotFound(f"Nothing in {parts[0]} has an empty name.")
    return "".join(f"/{quote(str(part), safe='', errors='replace')}" for part in parts)


def unique(rows: Iterator[T], key: Callable[[T], str]) -> Iterator[T]:
    """Drops repeats: a new row pushes the last row of one page onto the next page."""
    seen = set()
    for row in rows:
        if key(row) not in seen:
            seen.add(key(row))
            yield row
