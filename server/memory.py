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


def give_back_when_quiet() -> None:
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
                _return_free_pages()
            was_busy = is_busy

    threading.Thread(target=watch, name="memory", daemon=True).start()


def drop_lapsed_counters() -> None:
    """Django drops a lapsed key only when it is read, and a past window's never is."""
    cache: Any = caches["local"]  # with no Redis, "default" is the same store
    with cache._lock:
        for key in [*filter(cache._has_expired, cache._expire_info)]:
            cache._delete(key)


def _return_free_pages() -> None:
    with suppress(AttributeError, OSError, TypeError):  # only glibc has it
        ctypes.CDLL(None).malloc_trim(0)
