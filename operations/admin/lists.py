"""Admin lists whose cost does not grow with the table: read by an index, and never counted."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from accounts.names import name_key

_NEWEST, _MOST_PLAYERS = 1_000, 100
_EVERYWHERE = "*"
NAME_HELP = (
    f"Part of a name is looked for among the newest {_NEWEST:,}, "
    f"or, more slowly, among all if you put {_EVERYWHERE} before it."
)
PLAYER_HELP = f"The start of any player's name finds them. {NAME_HELP}"


class _LookAheadPaginator(Paginator):  # type: ignore[type-arg]
    """Counts only as far as the first row after the page that is shown."""

    def __init__(self, rows: QuerySet[Any], per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self._keys = rows.values_list("pk")[: page * per_page + 1]
        self._page_end = page * per_page

    @cached_property
    def count(self) -> int:
        return len(self._keys)

    @property
    def has_more(self) -> bool:
        return self.count > self._page_end


class IndexedList(admin.ModelAdmin):  # type: ignore[type-arg]
    """Its `ordering` needs an index, and is the only order."""

    change_list_template = "admin/indexed_list.html"
    sortable_by = ()
    list_per_page, list_max_show_all = 50, 0

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *_: Any, **__: Any
    ) -> Any:
        page = request.GET.get(PAGE_VAR, "")
        is_number = page.isascii() and page.isdecimal() and len(page) < 7
        return _LookAheadPaginator(queryset, per_page, max(1, int(page)) if is_number else 1)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """A UNION of the matches, since an OR across tables can use no index."""
        if not (term := search_term.strip()):
            return queryset, False
        first, *others = (
            self.model._base_manager.filter(match).values("pk")
            for match in self.matches(request, term)
        )
        return queryset.filter(pk__in=first.union(*others, all=True)), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so give away a password's hash or a board."""
        columns = (each[0] if isinstance(each, tuple) else each for each in self.list_filter)
        return any(f"{lookup}__".startswith(f"{column}__") for column in columns)

    def matches(self, request: HttpRequest, term: str) -> list[Q]:
        raise NotImplementedError


class KnownValuesFilter(admin.AllValuesFieldListFilter):
    """Django's own would read every row, to learn what values occur."""

    values: tuple[str, ...]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.lookup_choices = self.values  # type: ignore[assignment]


def values_filter(column: str, known: Iterable[str]) -> tuple[str, type[KnownValuesFilter]]:
    """For `list_filter`."""

    class Filter(KnownValuesFilter):
        values = tuple(map(str, known))

    return column, Filter


def name_matches(rows: QuerySet[Any], term: str, newest_by: str) -> Q:
    """For clubs and tournaments."""
    part = term.removeprefix(_EVERYWHERE).strip()
    return _searched(rows, term, newest_by) & Q(name__icontains=part)


def players_matching(request: HttpRequest, term: str) -> list[str]:
    """Their ids: by the id itself, by the start of a name, and by a part of one."""
    everyone, key = Player.objects.all(), name_key(term.removeprefix(_EVERYWHERE))
    starts = Q(name_key__startswith=key)
    if connection.vendor == "sqlite":
        starts = Q(name_key__range=(key, f"{key}\U0010ffff"))  # its LIKE cannot use the index
    matches = (
        everyone.filter(pk=term),
        everyone.filter(name_key=key),
        everyone.filter(starts),
        everyone.filter(_searched(everyone, term, "created_at"), name_key__contains=key),
    )
    ids = (pk for each in matches for pk in each.values_list("pk", flat=True)[: _MOST_PLAYERS + 1])
    found = list(dict.fromkeys(ids))
    if len(found) > _MOST_PLAYERS:
        messages.warning(request, f"Only {_MOST_PLAYERS} of the players who match are included.")
    return found[:_MOST_PLAYERS]


def _searched(rows: QuerySet[Any], term: str, newest_by: str) -> Q:
    """The rows in which to look for a part of a name, which no index can find."""
    if term.startswith(_EVERYWHERE):
        return Q()
    return Q(pk__in=rows.order_by(f"-{newest_by}").values("pk")[:_NEWEST])
