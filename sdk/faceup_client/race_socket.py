"""A race's WebSocket, opened again whenever it drops."""

import json
import logging
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from faceup_client.decoding import decode
from faceup_client.errors import BadReply, Unreachable, refusal_in
from faceup_client.replies import Attempt, Race
from faceup_client.retrying import PASSING_TROUBLE, Retries
from faceup_client.transport import (
    CONNECT_TIMEOUT_S,
    REPLY_TIMEOUT_S,
    Json,
    Transport,
    failure_in,
    json_object,
)

T = TypeVar("T")

# A connection that has died in silence is found out within twice this.
_PING_S = 5
# The library logs each dropped connection with a traceback. Here they are routine.
_quiet = logging.Logger("faceup_client.websockets", logging.CRITICAL)


class RaceSocket:
    def __init__(self, transport: Transport, race_id: str) -> None:
        self._transport = transport
        self._url = f"ws{transport.url.removeprefix('http')}/ws/v1/races/{race_id}"
        self._connection: ClientConnection | None = None
        self._closer = ExitStack()
        self._needs_sync = False
        self._race: Race | None = None
        self._unseen: list[Race] = []
        self.attempt: Attempt | None = None

    def close(self) -> None:
        self._connection = None
        self._closer.close()

    def changes(self) -> list[Race]:
        """The race's states since the last call, oldest first."""
        unseen, self._unseen = self._unseen, []
        return unseen

    def listen(self) -> None:
        """Waits for one frame."""
        self._persist(lambda connection: self._receive(connection, None))

    def move(self, attempt: Attempt, moves: list[str]) -> Attempt:
        """The same frame goes again after a drop: the server applies a version's moves once."""

        def exchange(connection: ClientConnection) -> Attempt:
            if self._needs_sync:
                self._ask(connection, {"type": "sync"})
                self._needs_sync = False
            frame = {"type": "moves", "version": attempt.version, "moves": moves}
            return self._ask(connection, frame)

        return self._persist(exchange)

    def _ask(self, connection: ClientConnection, frame: Json) -> Attempt:
        connection.send(json.dumps(frame))
        deadline = time.monotonic() + REPLY_TIMEOUT_S
        while True:
            attempt = self._receive(connection, max(0, deadline - time.monotonic()))
            # A snapshot has the line and the reply to moves has not. Snapshots also come unasked.
            if attempt and (attempt.line is not None) == (frame["type"] == "sync"):
                return attempt

    def _receive(self, connection: ClientConnection, timeout_s: float | None) -> Attempt | None:
        frame = json_object(connection.recv(timeout_s))
        if frame is None:
            raise BadReply(f"{self._url} sent a frame that is not a JSON object.")
        if refusal := refusal_in(frame):
            self._needs_sync = True
            raise refusal
        if frame.get("type") == "attempt":
            self.attempt = decode(Attempt, frame.get("attempt"))
            return self.attempt
        if frame.get("type") == "race" and (race := decode(Race, frame.get("race"))) != self._race:
            self._race = race
            self._unseen.append(race)
        return None

    def _persist(self, work: Callable[[ClientConnection], T]) -> T:
        retries = Retries(self._transport.patience_s)
        while True:
            try:
                return self._try(work)
            except PASSING_TROUBLE as error:
                retries.wait_or_raise(error)

    def _try(self, work: Callable[[ClientConnection], T]) -> T:
        try:
            return work(self._connection or self._open())
        except InvalidStatus as error:
            reply = error.response
            headers = {name.lower(): value for name, value in reply.headers.raw_items()}
            raise failure_in(self._url, reply.status_code, headers, bytes(reply.body)) from None
        except (OSError, WebSocketException) as error:
            self.close()
            cause = str(error) or type(error).__name__
            raise Unreachable(f"No socket to {self._transport.url}: {cause}.") from error

    def _open(self) -> ClientConnection:
        opening = connect(
            self._url,
            additional_headers=self._transport.headers,
            proxy=self._transport.uses_proxies or None,
            open_timeout=2 * CONNECT_TIMEOUT_S,
            ping_interval=_PING_S,
            ping_timeout=_PING_S,
            close_timeout=1,
            # A full queue would leave pings unanswered while a bot thinks.
            max_queue=None,
            logger=_quiet,
        )
        self._connection, self._needs_sync = self._closer.enter_context(opening), False
        return self._connection
