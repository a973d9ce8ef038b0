"""Lists are {"next", "results"}, cut by `offset` and `limit`."""

from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from common.payloads import Input

PAGE_SIZE = 50
MAX_OFFSET = 10**9


class PageQuery(Input):
    offset = serializers.IntegerField(min_value=0, max_value=MAX_OFFSET, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=200, default=PAGE_SIZE)

    @classmethod
    def read_url(cls, request: HttpRequest) -> dict[str, Any]:
        """Stray parameters are let through: trackers and cache-busters add them to links."""
        known = cls().fields.keys()
        return cls.read({name: request.GET[name] for name in known if name in request.GET})


def next_url(request: HttpRequest, offset: int, count: int) -> str | None:
    if offset >= count:
        return None
    query = request.GET.copy()
    query["offset"] = str(offset)
    return request.build_absolute_uri(f"{request.path}?{query.urlencode()}")
