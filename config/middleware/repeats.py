"""Doing it twice does it once, for every form and every API request that creates something.

A request is known again by its key: the Idempotency-Key header, or a form's CSRF token, which is
masked afresh for each page. This runs outside the session middleware, because a form that
signs someone in changes their cookie, and its repeat may come with the old one or the new.

A form may also be sent again on purpose, from a page that was left open. So once the first has
been answered, a form is a repeat only while what it did still stands (accounts.form_results).
"""

import asyncio
import hashlib
import json
import logging
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import Resolver404, resolve
from django.utils.decorators import async_only_middleware

from accounts import cookies, form_results, limits
from accounts.services import receipts
from common.errors import Code, Refusal, invalid
from common.http.ratelimit import address_of
from common.http.schema import KEY_HEADER, REPLAYED_HEADER, takes_key
from common.http.threads import release_connection, run_blocking
from pages.views.errors import database_failure

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]
Answer = dict[str, Any]

PATIENCE_S = 20
_LOOKS_EVERY_S = 0.05
_RENEWS_EVERY_S = receipts.CLAIM_LASTS.total_seconds() / 3
# With no credentials, only the key keeps one caller's new token from another.
_SHORTEST_ANONYMOUS_KEY = 16


@async_only_middleware
def answer_repeats(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            key = await _key_of(request)
            once = receipts.RepeatableRequest(key, _content_of(request)) if key else None
            if once and not await _await_turn(request, once):
                return _repeated(once.answer)
        except (Refusal, DatabaseError) as error:
            if refused := database_failure(request, error):
                return refused
            raise
        if once is None:
            return await get_response(request)
        work = asyncio.create_task(_carry_out(get_response, request, once))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            # A second click hangs up on the first, whose answer it is about to need.
            await work
            raise

    return middleware


async def _key_of(request: HttpRequest) -> str | None:
    if request.method != "POST":
        return None
    parts = await _api_key(request) if _is_api(request) else _form_key(request)
    # With the Origin, another site's page cannot have a sign-in of its own repeated for a visitor.
    return json.dumps([request.headers.get("Origin"), *parts]) if parts else None


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _form_key(request: HttpRequest) -> list[str]:
    """A page's forms share a token, so what was sent is part of the key."""
    content = _content_of(request)
    token = request.POST.get("csrfmiddlewaretoken", "")
    return [token, content] if len(token) == CSRF_TOKEN_LENGTH else []


async def _api_key(request: HttpRequest) -> list[str]:
    key = request.headers.get(KEY_HEADER)
    try:
        if key is None or not takes_key(resolve(request.path_info).func):
            return []
    except Resolver404:
        return []
    if not re.fullmatch(r"[!-~]{1,128}", key):
        raise invalid(KEY_HEADER, f"An {KEY_HEADER} is 1 to 128 visible ASCII characters.")
    token = request.headers.get("Authorization")
    caller = token or await sync_to_async(cookies.session_key)(request.COOKIES) or ""
    if not caller and len(key) < _SHORTEST_ANONYMOUS_KEY:
        raise invalid(
            KEY_HEADER,
            f"Without a token, an {KEY_HEADER} needs {_SHORTEST_ANONYMOUS_KEY} random characters.",
        )
    return [key, caller]


def _content_of(request: HttpRequest) -> str:
    return hashlib.sha256(ascii((request.path_info, request.body)).encode()).hexdigest()


async def _await_turn(request: HttpRequest, once: receipts.RepeatableRequest) -> bool:
    """True if it is to be carried out, and False once it has been."""

    def claim(is_first_look: bool) -> bool:
        try:
            if once.claim():
                return True
            # An answer that came while this one waited is that of a second click's first.
            if is_first_look and once.answer and not (_is_api(request) or _stands(once.answer)):
                once.reopen()
                return once.claim()
            return False
        finally:
            release_connection()

    await sync_to_async(limits.KEYED_REQUESTS.spend)(address_of(request))
    give_up_at = time.monotonic() + PATIENCE_S
    is_ours = await sync_to_async(claim)(is_first_look=True)
    while not (is_ours or once.answer):
        if time.monotonic() > give_up_at:
            message = "This is still being carried out. Try again in a moment."
            raise Refusal(Code.UNAVAILABLE, message, retry_after=2)
        await asyncio.sleep(_LOOKS_EVERY_S)
        is_ours = await sync_to_async(claim)(is_first_look=False)
    return is_ours


def _stands(answer: Answer) -> bool:
    """Whether all that a form did is as it left it, any sign-in included."""
    if not (answer.get("result") and form_results.is_unchanged(answer["result"])):
        return False
    session = _repeated(answer).cookies.get(settings.SESSION_COOKIE_NAME)
    return not session or Session.objects.filter(pk=session.value).exists()


async def _carry_out(
    get_response: Handler, request: HttpRequest, once: receipts.RepeatableRequest
) -> HttpResponseBase:
    work = asyncio.ensure_future(get_response(request))
    while not (await asyncio.wait([work], timeout=_RENEWS_EVERY_S))[0]:
        with suppress(Refusal):
            await run_blocking(once.renew)
    try:
        await sync_to_async(once.finish)(_to_remember(request, work.result()))
    except DatabaseError as error:
        logger.warning("An answer could not be remembered: %s", error)
    return work.result()


def _to_remember(request: HttpRequest, response: HttpResponseBase) -> Answer | None:
    """Nothing for a refusal, or for a form that is shown again."""
    kept = {
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "result": form_results.result_of(request),
    }
    # A repeated form is sent to where its result is now, which may have changed.
    if place := response.get("Location") or response.get("Content-Location"):
        return {**kept, "status": HTTPStatus.FOUND, "headers": {"Location": place}, "body": ""}
    is_json = response.get("Content-Type") == "application/json"
    if isinstance(response, HttpResponse) and is_json and response.status_code < 300:
        headers = {"Content-Type": "application/json"}
        return {**kept, "status": response.status_code, "headers": headers, "body": response.text}
    return None


def _repeated(answer: Answer) -> HttpResponse:
    headers = {**answer["headers"], REPLAYED_HEADER: "true", "Cache-Control": "no-store"}
    response = HttpResponse(answer["body"], status=answer["status"], headers=headers)
    for cookie in answer["cookies"]:
        response.cookies.load(cookie)
    return response
