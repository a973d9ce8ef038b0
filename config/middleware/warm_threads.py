from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.db import connections

_MAX_IDLE = 6


class WarmThreads:
    """Gives each request a thread from an earlier one, with its open SQLite connection.

    Django would start a new one, and SQLite would read the whole schema again for it.
    """

    def __init__(self, app: Any) -> None:
        self.app = app
        self.idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        thread = self.idle.pop() if self.idle else ThreadPoolExecutor(1, "request")
        is_free = False
        try:
            async with ThreadSensitiveContext(executor=thread):
                await self.app(scope, receive, send)
            # Django's last step ran on it, so even the view of a caller who hung up has ended.
            is_free = True
        finally:
            if is_free and len(self.idle) < _MAX_IDLE:
                self.idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)
