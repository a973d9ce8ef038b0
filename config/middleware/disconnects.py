import asyncio

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from config.middleware import AsyncGetResponse


@async_only_middleware
def finish_posts(get_response: AsyncGetResponse) -> AsyncGetResponse:
    """Lets a POST run to its end when the client disconnects. Django would cancel it midway.

    A double click aborts the first request, and the second needs its stored response.
    """

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST":
            return await get_response(request)
        response = asyncio.ensure_future(get_response(request))
        try:
            return await asyncio.shield(response)
        except asyncio.CancelledError:
            await response
            raise

    return middleware
