"""Tells one process's sockets when their token has stopped working."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from accounts.models import Token
from accounts.services.tokens import REVOCATIONS
from common import broadcast
from common.sockets import in_thread

logger = logging.getLogger(__name__)

# News can be lost, and a token also goes, unannounced, when its player is deleted.
_LOOKS_EVERY_S = 10
_BATCH = 500

_watched: dict[Callable[[], None], str] = {}
_watcher: "asyncio.Task[None] | None" = None


def watch(digest: str, on_revoked: Callable[[], None]) -> None:
    global _watcher
    _watched[on_revoked] = digest
    if _watcher is None or _watcher.done():
        _watcher = broadcast.spawn(_keep_watch())


def unwatch(on_revoked: Callable[[], None]) -> None:
    _watched.pop(on_revoked, None)


async def _keep_watch() -> None:
    has_news = asyncio.Event()
    broadcast.listen(REVOCATIONS, lambda _: has_news.set())
    while True:
        with suppress(TimeoutError):
            await asyncio.wait_for(has_news.wait(), _LOOKS_EVERY_S)
        has_news.clear()
        try:
            revoked = await in_thread(_revoked_among, [*set(_watched.values())])
        except Exception as error:
            logger.warning("Sockets' tokens could not be checked: %r", error)
            continue
        for on_revoked in [each for each, digest in _watched.items() if digest in revoked]:
            unwatch(on_revoked)
            on_revoked()


def _revoked_among(digests: list[str]) -> set[str]:
    revoked = set(digests)
    for start in range(0, len(digests), _BATCH):
        alive = Token.objects.filter(digest__in=digests[start : start + _BATCH])
        revoked.difference_update(alive.values_list("digest", flat=True))
    return revoked
