"""A loopback relay in front of a test site, which can be cut, silenced or slowed."""

import asyncio
import threading
from contextlib import suppress
from dataclasses import dataclass, field


@dataclass(eq=False)
class _Connection:
    writers: tuple
    is_upgraded: bool = False
    is_socket: bool = False  # and its first frame has passed
    loses_reply: bool = False
    muted: set = field(default_factory=set)


class Relay:
    def __init__(self, port, delay=0):
        self.target, self.delay = port, delay
        self.connections, self.is_cut = set(), False
        self.doomed = {"up": [], "down": []}
        self.lost = 0
        self.loop = asyncio.new_event_loop()

    def __enter__(self):
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.server = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self.cut()
        self.loop.call_soon_threadsafe(self.server.close)

    def cut(self):
        async def hang_up():
            self.is_cut = True
            for connection in list(self.connections):
                for writer in connection.writers:
                    writer.transport.abort()

        self._run(hang_up())

    def mend(self):
        self.is_cut = False

    def lose_reply_to(self, request):
        """The next request that holds these bytes is carried out, and its caller hung up on."""
        self.doomed["up"].append(request)

    def lose_frame(self, frame):
        """Hangs up instead of passing on the server's next message that holds these bytes."""
        self.doomed["down"].append(frame)

    def silence_sockets(self, replies_only=False):
        """Open WebSockets stay open and carry nothing. Returns how many there were."""
        sockets = [connection for connection in list(self.connections) if connection.is_socket]
        for connection in sockets:
            connection.muted = {"down"} if replies_only else {"up", "down"}
        return len(sockets)

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    async def _serve(self, reader, writer):
        if self.is_cut:
            return writer.transport.abort()
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self.target)
        connection = _Connection((writer, server_writer))
        self.connections.add(connection)
        await asyncio.gather(
            self._pump(connection, "up", reader, server_writer),
            self._pump(connection, "down", server_reader, writer),
        )
        return self.connections.discard(connection)

    def _take_doom(self, direction, data):
        marker = next((marker for marker in self.doomed[direction] if marker in data), None)
        if marker:
            self.doomed[direction].remove(marker)
        return bool(marker)

    async def _pump(self, connection, direction, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                is_doomed = self._take_doom(direction, data)
                connection.loses_reply |= is_doomed
                if connection.loses_reply and direction == "down":
                    self.lost += 1
                    for end in connection.writers:
                        end.transport.abort()
                    return
                if direction not in connection.muted:
                    self.loop.call_later(
                        self.delay, lambda d=data: writer.is_closing() or writer.write(d)
                    )
                connection.is_upgraded |= data.startswith(b"HTTP/1.1 101")
                connection.is_socket |= connection.is_upgraded and b'"type"' in data
        await asyncio.sleep(self.delay + 0.01)
        writer.close()
