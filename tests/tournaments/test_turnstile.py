import asyncio

import pytest

from middleware import turnstile
from middleware.turnstile import AT_ONCE, Turnstile
from tests.support.tools import run_async

CROWD = [f"/busy/{number}" for number in range(AT_ONCE + 3)]


class Door:
    """Each request stays inside until it is let out."""

    def __init__(self):
        self.inside, self.exits, self.requests = [], {}, {}
        self.turnstile = Turnstile(self._app, "/busy/")

    async def _app(self, scope, receive, send):
        self.inside.append(scope["path"])
        await self.exits[scope["path"]]

    async def arrive(self, *paths):
        for path in paths:
            self.exits[path] = asyncio.Future()
            self.requests[path] = asyncio.create_task(self.turnstile({"path": path}, None, None))
        await settled()


async def settled():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.fixture(autouse=True)
def turns_never_lapse(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_TURN_S", 3600)


def test_a_crowd_enters_a_few_at_a_time_in_order_and_holds_up_no_other_path():
    async def scenario(door):
        await door.arrive(*CROWD, "/moves")
        assert door.inside == [*CROWD[:AT_ONCE], "/moves"]
        door.exits[CROWD[1]].set_result(None)
        await settled()
        assert door.inside[AT_ONCE + 1 :] == [CROWD[AT_ONCE]]

    run_async(scenario(Door()))


def test_a_request_that_fails_or_is_cancelled_passes_its_turn_on():
    async def scenario(door):
        await door.arrive(*CROWD)
        door.requests[CROWD[AT_ONCE]].cancel()
        door.requests[CROWD[0]].cancel()
        door.exits[CROWD[1]].set_exception(ValueError())
        await settled()
        assert isinstance(door.requests[CROWD[1]].exception(), ValueError)
        assert door.inside == CROWD[:AT_ONCE] + CROWD[AT_ONCE + 1 :]

    run_async(scenario(Door()))


def test_a_request_that_lingers_passes_its_turn_on_and_only_once(monkeypatch):
    async def scenario(door):
        monkeypatch.setattr(turnstile, "LONGEST_TURN_S", 0)
        await door.arrive(*CROWD)
        while door.inside != CROWD:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.01)
        for path in CROWD:
            door.exits[path].set_result(None)
        await settled()

        monkeypatch.setattr(turnstile, "LONGEST_TURN_S", 3600)
        door.inside.clear()
        await door.arrive(*CROWD)
        assert door.inside == CROWD[:AT_ONCE]

    run_async(scenario(Door()))
