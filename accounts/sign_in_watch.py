"""Tells one process's sockets when their sign-in has ended, whatever ended it."""

import asyncio
import logging
from collections.abc import Callable

from accounts import sign_ins
from accounts.sign_ins import SignIn
from common.http.threads import run_blocking
from common.messaging import broadcast

logger = logging.getLogger(__name__)

# A broadcast can be lost, and none is sent when a session expires.
_CHECK_ALL_EVERY_S = 10

_watched: dict[Callable[[], None], SignIn] = {}
_watcher: "asyncio.Task[None] | None" = None


def watch(sign_in: SignIn, on_ended: Callable[[], None]) -> None:
    global _watcher
    _watched[on_ended] = sign_in
    if _watcher is None or _watcher.done():
        _watcher = broadcast.spawn(_check_forever())


def unwatch(on_ended: Callable[[], None]) -> None:
    _watched.pop(on_ended, None)


async def _check_forever() -> None:
    # Each is a player's id, or None for everyone.
    to_check = asyncio.Queue[str | None]()

    def check_all() -> None:
        to_check.put_nowait(None)
        asyncio.get_running_loop().call_later(_CHECK_ALL_EVERY_S, check_all)

    broadcast.listen(sign_ins.ENDINGS, lambda news: to_check.put_nowait(news.get("player")))
    check_all()
    while True:
        players = {await to_check.get(), *(to_check.get_nowait() for _ in range(to_check.qsize()))}
        affected = {each for each in _watched.values() if {None, each.player_id} & players}
        try:
            ended = await run_blocking(sign_ins.ended_among, affected) if affected else set()
        except Exception as error:
            logger.warning("Sockets' sign-ins could not be checked: %r", error)
            continue
        for on_ended in [each for each, sign_in in _watched.items() if sign_in in ended]:
            unwatch(on_ended)
            on_ended()
