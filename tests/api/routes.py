"""Every API route, read from the URLconf so that no test can miss a new one."""

import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

PREFIX = "/api/v1"


class Route(NamedTuple):
    method: str
    path: str

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def parameters(self):
        return re.findall(r"\{(\w+)\}", self.path)


def _views(patterns, prefix="/"):
    for entry in patterns:
        path = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from _views(entry.url_patterns, path)
        elif path.startswith(f"{PREFIX}/"):
            yield path.removeprefix(PREFIX), entry.callback.view_class


ROUTES = [
    Route(method.upper(), path)
    for path, view in _views(get_resolver().url_patterns)
    for method in view.http_method_names
    if method != "options" and hasattr(view, method)
]
