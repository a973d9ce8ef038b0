import asyncio
from types import SimpleNamespace

from common.messaging import broadcast
from tests.support.tools import run_async
from tournaments import rooms


def test_a_reading_that_fails_is_tried_again_for_everyone_who_watches(monkeypatch, caplog):
    reading = SimpleNamespace(changes_in_s=60)
    outcomes = iter([lambda: 1 / 0, lambda: reading])
    monkeypatch.setattr(rooms, "PAUSE_S", 0)
    monkeypatch.setattr(rooms, "Snapshot", lambda *_: next(outcomes)())
    monkeypatch.setattr(broadcast, "listen", lambda *_: lambda: None)

    async def first_seen():
        seen = asyncio.Queue()
        stop = rooms.watch("cup", "ann", seen.put_nowait)
        try:
            return await asyncio.wait_for(seen.get(), 4)
        finally:
            stop()

    assert run_async(first_seen()) is reading
    assert "ZeroDivisionError" in caplog.text
