"""A race's WebSocket, which carries its states one way and moves the other."""

import json
import time

from websockets.sync.client import ClientConnection

from faceup_client.calls import path_of
from faceup_client.decoding import decode
from faceup_client.replies import Attempt, Race
from faceup_client.sockets import Socket
from faceup_client.transport import REPLY_TIMEOUT_S, Json, Transport


class RaceSocket(Socket):
    def __init__(self, transport: Transport, race_id: str) -> None:
        super().__init__(transport, path_of("races", race_id))
        self._race: Race | None = None
        self._unread: list[Race] = []
        self.attempt: Attempt | None = None

    def changes(self) -> list[Race]:
        """The race's states since the last call, oldest first."""
        unread, self._unread = self._unread, []
        return unread

    def listen(self) -> None:
        """Waits for one frame."""
        self._handle_frame(self.next_frame())

    def move(self, attempt: Attempt, moves: list[str]) -> Attempt:
        """The same frame goes again after a drop: the server applies a version's moves once."""

        def exchange(connection: ClientConnection) -> Attempt:
            if self._needs_sync:
                self._request(connection, {"type": "sync"})
                self._needs_sync = False
            frame = {"type": "moves", "version": attempt.version, "moves": moves}
            return self._request(connection, frame)

        return self._with_retries(exchange)

    def _request(self, connection: ClientConnection, frame: Json) -> Attempt:
        connection.send(json.dumps(frame))
        deadline = time.monotonic() + REPLY_TIMEOUT_S
        while True:
            attempt = self._handle_frame(
                self._read(connection, max(0, deadline - time.monotonic()))
            )
            # A snapshot has the line and the reply to moves has not. Snapshots also come unasked.
            if attempt and (attempt.line is not None) == (frame["type"] == "sync"):
                return attempt

    def _handle_frame(self, frame: Json) -> Attempt | None:
        if frame.get("type") == "attempt":
            self.attempt = decode(Attempt, frame.get("attempt"))
            return self.attempt
        if frame.get("type") == "race" and (race := decode(Race, frame.get("race"))) != self._race:
            self._race = race
            self._unread.append(race)
        return None
