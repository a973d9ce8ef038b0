import asyncio
from datetime import timedelta

import pytest

from common.messaging import broadcast
from tests.support.tools import run_async


@pytest.mark.both_stacks
def test_news_still_arrives_after_a_week_and_after_the_machine_has_slept(clock):
    async def heard():
        broadcast.use_running_loop()
        inbox = asyncio.Queue()
        broadcast.listen("long-lived", inbox.put_nowait)
        async with asyncio.timeout(10):
            assert await inbox.get() == {}  # subscribed
            clock.shift(timedelta(days=7))
            for number in range(3):
                broadcast.publish("long-lived", {"number": number}, subject=str(number))
            numbers = []
            while len(numbers) < 3:
                numbers.append((await inbox.get())["number"])
                clock.shift(timedelta(hours=8))
            return numbers

    assert run_async(heard()) == [0, 1, 2]
