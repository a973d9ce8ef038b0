"""Each connection is an open file. At the limit, the event loop drops connections silently."""

import errno
import logging
import os
import sys
import threading
import time
from contextlib import suppress

logger = logging.getLogger(__name__)

# macOS reports no hard limit, and refuses more than its own.
_WANTED = (1_048_576, 65_536, 10_240)
_CHECK_EVERY_S, _LOG_EVERY_S = 1, 60


def raise_limit_and_watch() -> None:
    if sys.platform == "win32":
        return
    import resource  # noqa: PLC0415

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            if 0 <= soft < limit:
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            break

    def watch() -> None:
        while True:
            time.sleep(_CHECK_EVERY_S)
            limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
            if _is_nearly_reached(limit):
                logger.error(
                    "This process is at or near its limit of %d open files, where it turns callers "
                    "away. Raise the hard limit (ulimit -Hn, LimitNOFILE), or add processes.",
                    limit,
                )
                time.sleep(_LOG_EVERY_S)

    threading.Thread(target=watch, name="open-files", daemon=True).start()


def _is_nearly_reached(limit: int) -> bool:
    """Files open and close between checks, so 90% of the limit counts as reaching it."""
    try:
        return 0 < 0.9 * limit <= len(os.listdir("/dev/fd"))  # noqa: PTH208
    except OSError as error:
        return error.errno == errno.EMFILE
