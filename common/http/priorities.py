"""A request's priority, which its view declares and `common.http.admission` queues by."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

View = TypeVar("View")


class Priority(StrEnum):
    """Highest first."""

    PLAY = "play"  # whatever serves a game that has begun
    NEW_GAMES = "new_games"
    PAGES = "pages"
    WATCHING = "watching"


Declared = Priority | Callable[..., Priority] | None


def with_priority(declared: Declared) -> Callable[[View], View]:
    """For a view function or class. One with None is never queued.

    A function is called with the ASGI scope and the route's arguments, and must not block.
    """

    def declare(view: Any) -> Any:
        view.priority = declared
        return view

    return declare


def priority_of(view: Any, scope: Any, arguments: dict[str, Any]) -> Priority | None:
    """A read is a page unless its view says otherwise. A change is at least a new game."""
    declared: Declared = getattr(getattr(view, "view_class", view), "priority", Priority.PAGES)
    priority = declared(scope, **arguments) if callable(declared) else declared
    if priority in (Priority.PAGES, Priority.WATCHING) and scope["method"] not in ("GET", "HEAD"):
        return Priority.NEW_GAMES
    return priority
