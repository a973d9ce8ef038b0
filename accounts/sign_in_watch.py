"""Tells one process's sockets when their sign-in has ended, whatever ended it."""

import asyncio
import logging
from collections.abc import Callable

from accounts import sign_ins
from accounts.sign_ins import SignIn
from common.http.threads import run_blocking
from common.messaging import broadcast

logger = logging.getLogger(__name__)

# News can be lost, and nobody announces that a cookie has expired.
_LOOKS_AT_ALL_EVERY_S = 10

_watched: dict[Callable[[], None], SignIn] = {}
_watcher: "asyncio.Task[None] | None" = None


def watch(sign_in: SignIn, on_ended: Callable[[], None]) -> None:
    global _watcher
    _watched[on_ended] = sign_in
    if _watcher is None or _watcher.done():
        _watcher = broadcast.spawn(_keep_watch())


def unwatch(on_ended: Callable[[], None]) -> None:
    _watched.pop(on_ended, None)


async def _keep_watch() -> None:
    # Each is a player's id, or None for everyone.
    suspects = asyncio.Queue[str | None]()

    def suspect_all() -> None:
        suspects.put_nowait(None)
        asyncio.get_running_loop().call_later(_LOOKS_AT_ALL_EVERY_S, suspect_all)

    broadcast.listen(sign_ins.ENDINGS, lambda news: suspects.put_nowait(news.get("player")))
    suspect_all()
    while True:
        players = {await suspects.get(), *(suspects.get_nowait() for _ in range(suspects.qsize()))}
        doubted = {each for each in _watched.values() if {None, each.player_id} & players}
        try:
            ended = await run_blocking(sign_ins.ended_among, doubted) if doubted else set()
        except Exception as error:
            logger.warning("Sockets' sign-ins could not be checked: %r", error)
            continue
        for on_ended in [each for each, sign_in in _watched.items() if sign_in in ended]:
            unwatch(on_ended)
            on_ended()
