"""What a visit is."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from benchmarks.service.aged.cast import Cast, Person


class Request(NamedTuple):
    """Whatever it leaves out is the veteran's, and from the site's past."""

    values: Mapping[str, Any] = {}  # for the address's parameters
    body: Mapping[str, Any] | None = None  # JSON for the API, and otherwise a form
    who: Person | None = None
    query: str = ""


Recipe = Callable[[Cast], Request]


class Visit(NamedTuple):
    """`prepare` is not timed. What it returns is."""

    name: str
    prepare: Callable[[Cast], Callable[[], object]]
    is_history: bool = False  # its job is the history itself, so it may grow linearly
    is_repeatable: bool = True


class Unfillable(Exception):
    pass
