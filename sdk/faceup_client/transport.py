"""JSON over HTTP, sent again until it is answered."""

import json
import re
import secrets
from collections.abc import Iterator, Mapping
from typing import Any

import httpx

from faceup_client.errors import (
    TRANSIENT_BY_STATUS,
    BadReply,
    FaceUpError,
    Unavailable,
    Unreachable,
    refusal_in,
)
from faceup_client.retrying import TRANSIENT_ERRORS, Retries, seconds_in

Json = dict[str, Any]

CONNECT_TIMEOUT_S = 5
REPLY_TIMEOUT_S = 30
# An address that has never answered is more likely mistyped than restarting.
_FIRST_CONTACT_S = 3
# Under the server's five seconds, so that no request is sent on a connection as it closes.
_LIMITS = httpx.Limits(keepalive_expiry=3)
_PAGE_SIZE = 200
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)


def site_url(text: str) -> str:
    """One spelling for each site, with or without /api/v1 after it."""
    try:
        url = httpx.URL(text.strip())
    except httpx.InvalidURL as error:
        raise ValueError(f"{text!r} is not a URL: {error}") from None
    is_plain = url.host and not (url.query or url.fragment or url.userinfo)
    if url.scheme not in ("http", "https") or not is_plain or (url.port or 0) > 65535:
        raise ValueError(f"{text!r} is not a site's address, such as http://127.0.0.1:8000")
    return str(url).rstrip("/").removesuffix("/api/v1")


def failure_in(url: str, status: int, headers: Mapping[str, str], content: bytes) -> FaceUpError:
    """Why a request or a socket's handshake was not accepted."""
    refusal = refusal_in(json_object(content), status)
    if refusal is None and status in (502, 504):
        # A proxy lost the server, perhaps after passing the request on.
        return Unreachable(f"No reply from {url}: its proxy answered {status}.")
    if refusal is None and status in TRANSIENT_BY_STATUS:
        refusal = TRANSIENT_BY_STATUS[status](f"{url} answered {status}.")
    if refusal is None:
        moved = f", pointing to {headers['location']}" if "location" in headers else ""
        return BadReply(f"{url} answered {status}{moved}, and not as a FaceUp server does.")
    if (seconds := seconds_in(headers.get("retry-after", ""))) is not None:
        refusal.details["retry_after"] = seconds
    return refusal


def json_object(content: bytes | str) -> Json | None:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def without_none(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


class Transport:
    def __init__(self, url: str, token: str | None, patience_s: float) -> None:
        if token is not None and not re.fullmatch(r"[!-~]+", token.strip()):
            raise ValueError("a token is one word of ASCII characters")
        if not patience_s >= 0:
            raise ValueError(f"patience is a number of seconds from 0 up, not {patience_s!r}")
        self.url, self.token, self.patience_s = site_url(url), token and token.strip(), patience_s
        self.uses_proxies = httpx.URL(self.url).host not in ("localhost", "127.0.0.1", "::1")
        self._has_connected = False
        self._http = httpx.Client(
            timeout=httpx.Timeout(REPLY_TIMEOUT_S, connect=CONNECT_TIMEOUT_S),
            limits=_LIMITS,
            # Naming a transport turns off the environment's proxies, which cannot reach loopback.
            transport=None if self.uses_proxies else httpx.HTTPTransport(limits=_LIMITS),
        )

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, **query: str | int) -> Json:
        return self.send("GET", f"{path}?{httpx.QueryParams(query)}" if query else path)

    def post(self, path: str, **fields: Any) -> Json:
        return self.send("POST", path, without_none(**fields))

    def download(self, path: str) -> bytes:
        return self._exchange("GET", path, {}).content

    def rows(self, path: str, **query: str | int) -> Iterator[Any]:
        """Every page of a list, each fetched when it is reached."""
        page = self.get(path, limit=_PAGE_SIZE, **query)
        while True:
            if not isinstance(page.get("results"), list):
                raise BadReply(f"The reply does not fit the FaceUp API: {path} is not a list.")
            yield from page["results"]
            if not page.get("next"):
                return
            # Only the query is followed, so the token never goes to another host.
            page = self.send("GET", f"{path}?{httpx.URL(page['next']).query.decode()}")

    def send(self, method: str, path: str, body: Json | None = None) -> Json:
        response = self._exchange(method, path, body or {})
        reply = json_object(response.content)
        if reply is None and response.status_code != httpx.codes.NO_CONTENT:
            raise failure_in(str(response.url), response.status_code, response.headers, b"")
        return reply or {}

    def _exchange(self, method: str, path: str, body: Json) -> httpx.Response:
        # The key lets the server recognise a retry of a request that it has carried out.
        key = {"Idempotency-Key": secrets.token_urlsafe()} if method == "POST" else {}
        retries = Retries(self.patience_s)
        while True:
            try:
                return self._send_once(method, path, body, key)
            except TRANSIENT_ERRORS as error:
                is_unsent = isinstance(error.__cause__, _NEVER_SENT)
                self._has_connected |= isinstance(error, Unreachable) and not is_unsent
                brief = None if self._has_connected else min(self.patience_s, _FIRST_CONTACT_S)
                retries.wait_or_raise(error, brief)

    def _send_once(self, method: str, path: str, body: Json, key: dict[str, str]) -> httpx.Response:
        url = f"{self.url}/api/v1{path}"
        try:
            response = self._http.request(
                method,
                url,
                content=json.dumps(body) if body else None,
                headers={"Content-Type": "application/json", **self.headers, **key},
            )
        except httpx.RequestError as error:
            cause = str(error).rstrip(".") or type(error).__name__
            raise Unreachable(f"No reply from {self.url}: {cause}.") from error
        self._has_connected = True
        if response.status_code == httpx.codes.ACCEPTED:
            wait_s = seconds_in(response.headers.get("retry-after", "1"))
            raise Unavailable("The server is still working on this.", {"retry_after": wait_s})
        if response.is_success:
            return response
        raise failure_in(url, response.status_code, response.headers, response.content)
