"""Gives back what a busy spell left behind, which the process would otherwise hold for good."""

import ctypes
import gc
import threading
import time
from contextlib import suppress
from typing import Any

from django.core.cache import caches

_LOOK_EVERY_S = 15
_QUIET_SHARE_OF_A_CORE = 0.05
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _LARGE_BYTES = -1, -3, 512 * 1024


def give_back_when_quiet() -> None:
    # glibc would raise both after one large picture, and each thread's heap keep as much for good.
    for threshold in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
        _tell_glibc("mallopt", threshold, _LARGE_BYTES)

    def watch() -> None:
        was_busy = True
        while True:
            began = time.process_time()
            time.sleep(_LOOK_EVERY_S)
            is_busy = time.process_time() - began > _QUIET_SHARE_OF_A_CORE * _LOOK_EVERY_S
            if not is_busy:
                if was_busy:
                    gc.collect()  # it stalls every socket, so once is enough
                drop_lapsed_counters()
                _tell_glibc("malloc_trim", 0)
            was_busy = is_busy

    threading.Thread(target=watch, name="memory", daemon=True).start()


def drop_lapsed_counters() -> None:
    """Django drops a lapsed key only when it is read, and a past window's never is."""
    cache: Any = caches["local"]  # with no Redis, "default" is the same store
    with cache._lock:
        for key in [*filter(cache._has_expired, cache._expire_info)]:
            cache._delete(key)


def _tell_glibc(function: str, *arguments: int) -> None:
    with suppress(AttributeError, OSError, TypeError):  # there is none
        getattr(ctypes.CDLL(None), function)(*arguments)
