"""A visit: one request, task or command whose cost is measured."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from benchmarks.service.aged.fixtures import Fixtures, Person


class Request(NamedTuple):
    """Whatever it leaves out is the veteran's, and from the site's past."""

    values: Mapping[str, Any] = {}  # for the address's parameters
    body: Mapping[str, Any] | None = None  # JSON for the API, and otherwise a form
    who: Person | None = None
    query: str = ""


Recipe = Callable[[Fixtures], Request]


class Visit(NamedTuple):
    """`prepare` is not timed. What it returns is."""

    name: str
    prepare: Callable[[Fixtures], Callable[[], object]]
    is_linear: bool = False  # it processes the whole history, so it may grow with it
    is_repeatable: bool = True


class MissingRecipe(Exception):
    pass
