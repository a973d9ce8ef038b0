"""Returns freed memory to the system, which the process would otherwise keep after a peak."""

import ctypes
import gc
import threading
import time
from contextlib import suppress

_CHECK_EVERY_S = 15
_IDLE_SHARE_OF_A_CORE = 0.05
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _THRESHOLD_BYTES = -1, -3, 512 * 1024


def release_when_idle() -> None:
    # Unless these thresholds are set, glibc raises them after a large allocation, such as a preview
    # image, and each thread then keeps that much memory. See mallopt(3).
    for threshold in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
        _call_glibc("mallopt", threshold, _THRESHOLD_BYTES)
    threading.Thread(target=_watch, name="memory", daemon=True).start()


def _watch() -> None:
    was_busy = True
    while True:
        began = time.process_time()
        time.sleep(_CHECK_EVERY_S)
        is_busy = time.process_time() - began > _IDLE_SHARE_OF_A_CORE * _CHECK_EVERY_S
        if not is_busy:
            if was_busy:
                gc.collect()  # only once, since it stalls every socket
            _call_glibc("malloc_trim", 0)
        was_busy = is_busy


def _call_glibc(function: str, *arguments: int) -> None:
    """Does nothing on a system without glibc."""
    with suppress(AttributeError, OSError, TypeError):
        getattr(ctypes.CDLL(None), function)(*arguments)
