"""Lists are {"next", "results"}. A long one is cut into pages, by `offset` and `limit`."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypedDict, TypeVar

from django.http import HttpRequest
from rest_framework import serializers

from common.http.inputs import Query

Item = TypeVar("Item")

PAGE_SIZE = 50
MAX_OFFSET = 10**9


class PageQuery(Query):
    offset = serializers.IntegerField(min_value=0, max_value=MAX_OFFSET, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=200, default=PAGE_SIZE)


class ListJson(TypedDict, Generic[Item]):
    next: str | None
    """The next page's URL."""
    results: list[Item]


def list_json(items: Iterable[Item]) -> ListJson[Item]:
    return {"next": None, "results": list(items)}


class PageJson(ListJson[Item]):
    count: int


def page_json(
    request: HttpRequest, query: Mapping[str, Any], count: int, items: Iterable[Item]
) -> PageJson[Item]:
    """`items` are those that a PageQuery asked for, out of `count` in all."""
    end = query["offset"] + query["limit"]
    next_url = _with_offset(request, end) if end < count else None
    return {"count": count, "next": next_url, "results": list(items)}


def _with_offset(request: HttpRequest, offset: int) -> str:
    query = request.GET.copy()
    query["offset"] = str(offset)
    return request.build_absolute_uri(f"{request.path}?{query.urlencode()}")
