"""A WebSocket that is opened again whenever it drops."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from faceup_client.errors import BadReply, Unreachable, refusal_in
from faceup_client.retrying import TRANSIENT_ERRORS, Retries
from faceup_client.transport import CONNECT_TIMEOUT_S, Json, Transport, failure_in, json_object

T = TypeVar("T")

# A dead connection is detected within twice this time.
_PING_S = 5
# The library logs each dropped connection with a traceback. Here they are routine.
_silent_logger = logging.Logger("faceup_client.websockets", logging.CRITICAL)


class Socket:
    def __init__(self, transport: Transport, path: str) -> None:
        self._transport = transport
        self._url = f"ws{transport.url.removeprefix('http')}/ws/v1{path}"
        self._connection: ClientConnection | None = None
        self._exit_stack = ExitStack()
        self._needs_sync = False

    def close(self) -> None:
        self._connection = None
        self._exit_stack.close()

    def next_frame(self) -> Json:
        return self._with_retries(lambda connection: self._read(connection, None))

    def _read(self, connection: ClientConnection, timeout_s: float | None) -> Json:
        frame = json_object(connection.recv(timeout_s))
        if frame is None:
            raise BadReply(f"{self._url} sent a frame that is not a JSON object.")
        if refusal := refusal_in(frame):
            self._needs_sync = True
            raise refusal
        return frame

    def _with_retries(self, work: Callable[[ClientConnection], T]) -> T:
        retries = Retries(self._transport.patience_s)
        while True:
            try:
                return self._try(work)
            except TRANSIENT_ERRORS as error:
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
            logger=_silent_logger,
        )
        self._connection, self._needs_sync = self._exit_stack.enter_context(opening), False
        return self._connection
