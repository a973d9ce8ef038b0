"""Fixed-window limits on an atomic counter, shared between processes through the cache."""

import hashlib
import ipaddress
import logging
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest
from redis import RedisError

from common.errors import Code, Refusal

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limit:
    what: str
    count: int
    seconds: int

    def spend(self, who: str) -> None:
        if not settings.RATE_LIMITS:
            return
        window, into_window = divmod(int(time.time()), self.seconds)
        key = hashlib.sha256(ascii((self.what, who, window)).encode()).hexdigest()
        try:
            spent = self._increment(caches["default"], key)
        except RedisError as error:
            logger.warning("Rate limits are counted per process until Redis is back: %s", error)
            spent = self._increment(caches["local"], key)
        if spent > self.count:
            wait = self.seconds - into_window
            message = f"Too many {self.what}. Try again in {wait} s."
            raise Refusal(Code.RATE_LIMITED, message, retry_after=wait)

    def _increment(self, cache: BaseCache, key: str) -> int:
        # The counter outlives its window, so it cannot expire between these two calls.
        cache.add(key, 0, timeout=self.seconds * 2)
        return cache.incr(key)


def address_of(request: HttpRequest) -> str:
    """The caller's address. An IPv6 caller owns a whole /64, so that counts as one."""
    address: str = request.META.get("REMOTE_ADDR", "")
    try:
        ipv6 = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ipv6.ipv4_mapped or ipaddress.IPv6Network((int(ipv6), 64), strict=False))
