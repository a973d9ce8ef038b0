"""Redis itself, for what neither the cache nor the channel layer offers."""

from functools import cache

from django.conf import settings
from redis import Redis


@cache
def client() -> Redis:
    """Needs REDIS_URL. It fails as fast as the cache does."""
    return Redis.from_url(settings.REDIS_URL, **settings.CACHES["default"]["OPTIONS"])
