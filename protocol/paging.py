"""Lists are {"next", "results"}, cut by `offset` and `limit`."""

from django.http import HttpRequest
from rest_framework import serializers

from protocol.payloads import Query

PAGE_SIZE = 50
MAX_OFFSET = 10**9


class PageQuery(Query):
    offset = serializers.IntegerField(min_value=0, max_value=MAX_OFFSET, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=200, default=PAGE_SIZE)


def next_url(request: HttpRequest, offset: int, count: int) -> str | None:
    if offset >= count:
        return None
    query = request.GET.copy()
    query["offset"] = str(offset)
    return request.build_absolute_uri(f"{request.path}?{query.urlencode()}")
