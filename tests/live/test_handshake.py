import asyncio

from common.http.sockets import JsonSocket


class Greeter(JsonSocket):
    async def admit(self, headers):
        pass

    async def snapshot(self):
        return [{"type": "hello"}]


def test_a_caller_who_hangs_up_during_the_handshake_is_no_error():
    """Uvicorn then ignores the acceptance, and refuses the first frame as out of turn."""
    events, sent = (
        [{"type": "websocket.connect"}, {"type": "websocket.disconnect", "code": 1006}],
        [],
    )

    async def receive():
        return events.pop(0)

    async def send(message):
        sent.append(message["type"])
        if message["type"] == "websocket.send":
            raise RuntimeError("Expected ASGI message 'websocket.accept'")

    asyncio.run(Greeter.serve({"type": "websocket", "headers": []}, receive, send))
    assert (sent, events) == (["websocket.accept", "websocket.send"], [])
