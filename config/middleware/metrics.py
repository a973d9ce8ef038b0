import time

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from config.middleware import AsyncGetResponse
from operations import traffic


@async_only_middleware
def count_responses(get_response: AsyncGetResponse) -> AsyncGetResponse:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        response = await get_response(request)
        traffic.record(request, response.status_code, time.perf_counter() - began)
        return response

    return middleware
