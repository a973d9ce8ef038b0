"""Publish and subscribe between processes, over the channel layer.

A message, called news, can be lost: the database is the truth.

Each process holds one channel and hands what arrives to plain callbacks, so a socket that
reads slowly never has a queue building up behind it.
"""

import asyncio
import contextvars
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

News = dict[str, Any]
Listener = Callable[[News], None]

_TIMEOUT_S = 1


def publish(topic: str, news: News | None = None, subject: str = "") -> None:
    """From any thread. While it waits to go out, later news on the same subject replaces it."""
    if _hub and _hub.loop.is_running():
        # The in-memory layer does not wake the loop when it is used from another thread.
        _hub.loop.call_soon_threadsafe(_hub.post, topic, subject, news or {})
    else:
        async_to_sync(_send)(topic, news or {})


def listen(topic: str, listener: Listener) -> Callable[[], None]:
    """Call it on the event loop. Returns a function that unsubscribes.

    Empty news means that the listener must read the database again.
    """
    assert _hub
    return _hub.listen(topic, listener)


def use_running_loop() -> None:
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = _Hub()


def spawn(work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
    """A task that belongs to the process, and not to the request that happened to start it."""
    return asyncio.create_task(work, context=contextvars.Context())


def _layer() -> Any:
    return get_channel_layer()


async def _send(topic: str, news: News, *more: News) -> bool:
    message = {"type": "news", "topic": topic, "news": news, "more": more}
    try:
        async with asyncio.timeout(_TIMEOUT_S):
            await _layer().group_send(topic, message)
    except Exception as error:
        logger.warning("News of %s did not reach other processes: %r", topic, error)
        return False
    return True


class _Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self.outbox: dict[str, dict[str, News]] = {}  # by topic, then subject
        self.outbox_filled, self.topics_changed = asyncio.Event(), asyncio.Event()
        self.tasks = [spawn(self._send_outbox()), spawn(self._keep_subscribed())]

    def post(self, topic: str, subject: str, news: News) -> None:
        self.outbox.setdefault(topic, {})[subject] = news
        self.outbox_filled.set()

    def listen(self, topic: str, listener: Listener) -> Callable[[], None]:
        def stop() -> None:
            self.listeners[topic].discard(listener)
            if not self.listeners[topic]:
                del self.listeners[topic]
                self.topics_changed.set()

        if topic not in self.listeners:
            self.topics_changed.set()
        self.listeners[topic].add(listener)
        return stop

    def _deliver(self, topic: str, *all_news: News) -> None:
        for news in all_news:
            for listener in list(self.listeners.get(topic, ())):
                listener(news)

    async def _send_outbox(self) -> None:
        while await self.outbox_filled.wait():
            self.outbox_filled.clear()
            outgoing, self.outbox = self.outbox, {}
            is_up = True
            for topic, by_subject in outgoing.items():
                is_up = is_up and await _send(topic, *by_subject.values())
                if not is_up:
                    self._deliver(topic, *by_subject.values())

    async def _keep_subscribed(self) -> None:
        channel, joined = None, set[str]()
        while await self.topics_changed.wait():
            self.topics_changed.clear()
            try:
                if channel is None:
                    channel = await _layer().new_channel()
                    self.tasks.append(spawn(self._receive(channel)))
                for topic in joined - set(self.listeners):
                    joined.remove(topic)
                    await _layer().group_discard(topic, channel)
                for topic in set(self.listeners) - joined:
                    await _layer().group_add(topic, channel)
                    joined.add(topic)
                    # Something may have happened before the subscription took hold.
                    self._deliver(topic, {})
            except Exception as error:
                logger.warning("Cannot subscribe to news, and will try again: %r", error)
                await asyncio.sleep(_TIMEOUT_S)
                self.topics_changed.set()

    async def _receive(self, channel: str) -> None:
        while True:
            message = await _layer().receive(channel)
            self._deliver(message["topic"], message["news"], *message["more"])


_hub: _Hub | None = None
