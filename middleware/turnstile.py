import asyncio
from typing import Any

AT_ONCE = 4
# A request that waits, for a deal or for its reader, must not hold up the rest.
LONGEST_TURN_S = 0.25


class Turnstile:
    """Lets a crowd at these paths through a few at a time, in the order of arrival.

    Django gives each request a thread at once. Hundreds would queue for the database's
    connections ahead of everyone's moves, and most would time out there.
    """

    def __init__(self, app: Any, *prefixes: str) -> None:
        self.app, self.prefixes = app, prefixes
        self.turns = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not scope["path"].startswith(self.prefixes):
            await self.app(scope, receive, send)
            return
        await self.turns.acquire()
        held = [self.turns]

        def pass_on() -> None:
            if held:
                held.pop().release()

        lapse = asyncio.get_running_loop().call_later(LONGEST_TURN_S, pass_on)
        try:
            await self.app(scope, receive, send)
        finally:
            lapse.cancel()
            pass_on()
