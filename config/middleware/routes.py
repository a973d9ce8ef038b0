"""Finds a request's route for the middleware that runs before Django resolves it."""

from functools import lru_cache

from django.urls import Resolver404, ResolverMatch, resolve


def normalize_path(path: str) -> str:
    """The admin's routes end in a slash, and no others do."""
    bare = path.removesuffix("/")
    return f"{bare}/" if bare in ("", "/admin") or bare.startswith("/admin/") else bare


@lru_cache(maxsize=128)
def route_of(path: str) -> ResolverMatch | None:
    """Cached, since several middleware ask about the same request."""
    try:
        return resolve(normalize_path(path))
    except Resolver404:
        return None
