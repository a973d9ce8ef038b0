"""A visit for each page and API route that the URL resolver knows."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.urls import URLResolver, get_resolver

from benchmarks.service.aged.fixtures import STRANGER, Fixtures
from benchmarks.service.aged.queries import WATCH_HEADER
from benchmarks.service.aged.recipes import RECIPES
from benchmarks.service.aged.visits import MissingRecipe, Recipe, Request, Visit

_RECIPES_FILE = "benchmarks/service/aged/recipes.py"
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
# Downloads that grow with the history: an export, the results of the busiest daily, which has as
# many more as the site has players, and a season's table, which has columns for each round.
_LINEAR_ROUTES = (
    "/api/v1/me/export",
    "/api/v1/dailies/{game}/{date}/results",
    "/seasons/{id}/table.csv",
)


def visits() -> Iterator[Visit]:
    """Reads come first, so that they all meet the site as it was built."""
    routes = sorted(_routes(get_resolver().url_patterns), key=lambda route: route[0] != "GET")
    names = {f"{method} {path}" for method, path in routes}
    if stale := {name.partition(",")[0] for name in RECIPES} - names:
        raise MissingRecipe(f"There is a recipe for {min(stale)}, but no such route.")
    for method, path in routes:
        name, is_linear = f"{method} {path}", path.startswith(_LINEAR_ROUTES)
        recipes = {key: each for key, each in RECIPES.items() if key.partition(",")[0] == name}
        if not recipes and method != "GET":
            raise MissingRecipe(f"{name} needs a recipe, in {_RECIPES_FILE}.")
        if not recipes:
            recipes[name] = lambda data: Request()
            if not path.startswith("/api/v1/"):
                recipes[f"{name}, as a stranger"] = lambda data: Request(who=STRANGER)
        for key, recipe in recipes.items():
            yield Visit(key, partial(prepared, method, path, recipe), is_linear, not is_linear)


def prepared(method: str, route: str, recipe: Recipe, data: Fixtures) -> Callable[[], None]:
    request = recipe(data)
    who, path = request.who or data.veteran, _filled(route, {**data.past, **request.values})
    is_api = path.startswith("/api/v1/")
    content = {"json" if is_api else "data": request.body or None}
    headers = {**who.headers_for(path), WATCH_HEADER: "yes"}
    address = f"{path}?{request.query}" if request.query else path

    def send() -> None:
        reply = data.http.request(method, address, headers=headers, **content)
        is_private = who is STRANGER and not is_api and reply.status_code in (403, 404)
        # A form that is refused is shown again.
        is_refused = b"errorlist" in reply.content or reply.status_code >= 400
        assert is_private or not is_refused, f"{reply.status_code} {reply.text[:200]!r}"
        if path.startswith("/api/v1/races") and method == "POST":
            data.track_race(who, reply.json())

    return send


def _filled(route: str, values: dict[str, Any]) -> str:
    def value(match: re.Match[str]) -> str:
        before, name = match.groups()
        for key in (name, before) if name in ("id", "code", "key", "signed") else (name,):
            if key in values:
                return f"{before}/{values[key]}"
        raise MissingRecipe(f"There is no value for {name!r} in {route}. See {_RECIPES_FILE}.")

    return re.sub(r"([^/]*)/\{(\w+)\}", value, route)


def _routes(patterns: list[Any], prefix: str = "/") -> Iterator[tuple[str, str]]:
    for entry in patterns:
        path = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(entry.pattern))
        if isinstance(entry, URLResolver):
            if entry.namespace != "admin":
                yield from _routes(entry.url_patterns, path)
        elif view := getattr(entry.callback, "view_class", None):
            methods = _METHODS if path.startswith("/api/v1/") else ("GET", "POST")
            yield from ((method, path) for method in methods if hasattr(view, method.lower()))
        else:
            # A function does not say what it takes. One that refuses GET fails its visit.
            yield "POST" if f"POST {path}" in RECIPES else "GET", path
