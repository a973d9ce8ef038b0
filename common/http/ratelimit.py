"""Fixed-window limits on an atomic counter, shared between processes through the cache."""

import hashlib
import ipaddress
import logging
import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest
from redis import RedisError

from common.errors import Code, Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

_HOUR_S = 3600
_RETRY_REDIS_AFTER_S = 5
_redis_failed_at = -math.inf


@dataclass(frozen=True)
class Limit:
    what: str
    count: int
    seconds: int
    # How many a process takes from the shared count at once. More saves trips to Redis, and
    # never lets more through; a caller spread over processes may be stopped a little early.
    lease: int = 1

    def spend(self, who: str, cost: int = 1) -> None:
        window = self._window()
        if not (settings.RATE_LIMITS and cost) or self._spend_leased(who, window, cost):
            return
        lease = self.lease if cost == 1 else 1
        key = self._key(who, window)
        last = _with_counters(partial(_increment, key, cost * lease, self.seconds * 2))
        if last == cost * lease:
            # LocMemCache drops an expired key only when it is read, and a past window's never is.
            caches["local"].delete(self._key(who, window - 1))
        first = last - lease + 1
        if first > self.count:
            raise self._refusal()
        if lease > 1:
            _leased(self, who, window).extend(range(first + 1, min(last, self.count) + 1))

    def try_spend_locally(self, who: str, cost: int) -> bool:
        """For the event loop. False, with nothing spent, if that would take a trip to Redis."""
        if settings.RATE_LIMITS and settings.REDIS_URL:
            return self._spend_leased(who, self._window(), cost)
        self.spend(who, cost)
        return True

    def spent(self, who: str) -> int:
        """In the present window."""
        key = self._key(who, self._window())
        return int(_with_counters(lambda counters: counters.get(key, 0)))

    def require_some_left(self, who: str) -> None:
        """Refuses whenever `spend` would, but spends nothing."""
        if self.spent(who) >= self.count:
            raise self._refusal()

    def _spend_leased(self, who: str, window: int, cost: int) -> bool:
        if cost == 1 and self.lease > 1:
            with suppress(IndexError):
                _leased(self, who, window).pop()  # atomic, so it needs no lock
                return True
        return False

    def _window(self) -> int:
        return int(time.time()) // self.seconds

    def _key(self, who: str, window: int) -> str:
        return hashlib.sha256(ascii((self.what, who, window)).encode()).hexdigest()

    def _refusal(self) -> Refusal:
        return _too_many(self.what, wait=self.seconds - int(time.time()) % self.seconds)


@lru_cache(maxsize=10_000)
def _leased(limit: Limit, who: str, window: int) -> list[int]:
    """The units that this process has taken from the shared count, and not yet used."""
    return []


class ConnectionLimit:
    """A token bucket for one connection, which needs no sharing."""

    def __init__(self, what: str, burst: int, per_second: int) -> None:
        self.what, self.burst, self.per_second = what, burst, per_second
        self.left, self.counted_at = float(burst), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self.left = min(self.burst, self.left + (now - self.counted_at) * self.per_second)
        self.counted_at = now
        if self.left < 1 and settings.RATE_LIMITS:
            raise _too_many(self.what, wait=1)
        self.left -= 1


def is_first_caller(what: str, within_s: int) -> bool:
    """True for one caller in any process, and then for nobody until the time has passed."""
    return _with_counters(lambda counters: counters.add(f"first:{what}", 1, timeout=within_s))


def _too_many(what: str, wait: int) -> Refusal:
    message = f"Too many {what}. Try again in {wait} s."
    if wait > _HOUR_S:
        message = f"Too many {what}. Try again in {math.ceil(wait / _HOUR_S)} hours."
    return Refusal(Code.RATE_LIMITED, message, retry_after=wait)


def _with_counters(work: Callable[[BaseCache], T]) -> T:
    global _redis_failed_at
    # A dead Redis is left alone for a while, or every move would wait out its timeout.
    if time.monotonic() - _redis_failed_at > _RETRY_REDIS_AFTER_S:
        try:
            return work(_shared_cache())
        except RedisError as error:
            _redis_failed_at = time.monotonic()
            logger.warning("Rate limits are counted per process until Redis is back: %s", error)
    return work(caches["local"])


@cache
def _shared_cache() -> BaseCache:
    """Kept, as `caches` gives every request a backend, and so a Redis connection, of its own."""
    return caches["default"]


def _increment(key: str, step: int, lifetime: int, counters: BaseCache) -> int:
    while True:
        with suppress(ValueError):
            return counters.incr(key, step)
        if counters.add(key, step, timeout=lifetime):
            return step


def address_of(request: HttpRequest) -> str:
    return _as_counted(request.META.get("REMOTE_ADDR", ""))


def address_of_socket(scope: Mapping[str, Any]) -> str:
    host, _port = scope.get("client") or ("", 0)
    return _as_counted(host)


def _as_counted(address: str) -> str:
    """An IPv6 caller owns a whole /64, so that counts as one address."""
    try:
        ipv6 = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ipv6.ipv4_mapped or ipaddress.IPv6Network((int(ipv6), 64), strict=False))
