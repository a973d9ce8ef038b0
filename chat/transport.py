"""The requests to chat services, and what their answers mean."""

import asyncio
import logging
import re
from contextlib import closing
from datetime import timedelta
from http import HTTPStatus
from typing import Any, NamedTuple

import httpx

from chat.addresses import Address
from chat.models import Outcome

logger = logging.getLogger(__name__)

TIME_LIMIT_S = 10
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Any other server error may come after the post was made, and no service discards a repeat.
_NOT_TAKEN = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


class Request(NamedTuple):
    address: Address
    payload: dict[str, Any]


class Answer(NamedTuple):
    outcome: Outcome
    http_status: int | None = None
    wait: timedelta | None = None  # that the service asks for, before the next request


def send_all(requests: list[Request]) -> list[Answer]:
    """Sends them together, so that all of them take no longer than the time limit."""
    # Not asyncio.run, which would wait for a name lookup that hangs.
    with closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(_send_all(requests))


async def _send_all(requests: list[Request]) -> list[Answer]:
    # Connecting has a shorter limit, as only a post that was surely not sent can be tried again.
    timeout = httpx.Timeout(None, connect=TIME_LIMIT_S / 3)
    async with httpx.AsyncClient(timeout=timeout, follow_redirects=False) as client:
        return await asyncio.gather(*(_send(client, request) for request in requests))


async def _send(client: httpx.AsyncClient, request: Request) -> Answer:
    try:
        async with (
            asyncio.timeout(TIME_LIMIT_S),
            # Streamed, so that the body is never read.
            client.stream("POST", request.address.url, json=request.payload) as response,
        ):
            return Answer(_outcome(response), response.status_code, _wait(response.headers))
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
        logger.warning("%s cannot be reached for a club's chat: %r", request.address.host, error)
        return Answer(Outcome.UNREACHABLE)
    except Exception as error:
        # Only its type, as its text may quote an answer that repeats the address.
        logger.warning("%s did not answer a post: %s", request.address.host, type(error).__name__)
        return Answer(Outcome.UNANSWERED)


def _outcome(response: httpx.Response) -> Outcome:
    if response.is_success:
        return Outcome.DELIVERED
    if response.is_redirect or response.status_code in _GONE:
        return Outcome.DEAD
    if response.status_code in _NOT_TAKEN:
        return Outcome.BUSY
    return Outcome.REFUSED if response.is_client_error else Outcome.UNANSWERED


def _wait(headers: httpx.Headers) -> timedelta | None:
    """Discord also says when the next request would be one too many."""
    seconds = headers.get("Retry-After", "")
    if not seconds and headers.get("X-RateLimit-Remaining") == "0":
        seconds = headers.get("X-RateLimit-Reset-After", "")
    is_number = re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", seconds)
    return timedelta(seconds=float(seconds)) if is_number else None
