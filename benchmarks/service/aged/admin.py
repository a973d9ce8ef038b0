"""A visit for each list in the admin, with its filters, orders and searches, and for a row."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.contrib import admin
from django.test import RequestFactory
from django.urls import reverse

from accounts.models import Invitation, Player
from benchmarks.service.aged.fixtures import Fixtures
from benchmarks.service.aged.history import BIG_CLUB, VETERAN
from benchmarks.service.aged.routes import prepared
from benchmarks.service.aged.visits import Request, Visit
from reports.models import Report

# A common start of a name, a rare one, one that nobody has, and two ids.
_SEARCHES = ("brave", "old g", "zzz", VETERAN, BIG_CLUB)


def visits() -> Iterator[Visit]:
    yield _visit(reverse("admin:index"))
    for model, page in admin.site._registry.items():
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        searches = [f"q={term}" for term in _SEARCHES if page.search_fields]
        for query in ("", *_filters_and_orders(page), *searches):
            yield _visit(path, query)
        for tail in ("change", "history"):
            route = f"{path}{{id}}/{tail}/"
            yield Visit(f"GET {route}", partial(prepared, "GET", route, partial(_a_row, page)))


def _visit(path: str, query: str = "") -> Visit:
    def recipe(data: Fixtures) -> Request:
        return Request(who=data.staff, query=query)

    return Visit(f"GET {path}?{query}".rstrip("?"), partial(prepared, "GET", path, recipe))


def _request() -> Any:
    request = RequestFactory().get("/", headers={"Host": "localhost"})
    request.user = Player(is_staff=True)
    return request


def _filters_and_orders(page: admin.ModelAdmin) -> Iterator[str]:
    """Of each filter, the first and the last choice after "All"."""
    listing = page.get_changelist_instance(_request())
    for each in listing.filter_specs:
        _, *choices = [choice["query_string"] for choice in each.choices(listing)]
        yield from dict.fromkeys(query.removeprefix("?") for query in choices[:1] + choices[-1:])
    for number, column in enumerate(listing.list_display):
        if column in listing.sortable_by and listing.get_ordering_field(column):
            yield f"o={number}"


def _a_row(page: admin.ModelAdmin, data: Fixtures) -> Request:
    if page.model is Invitation:
        Invitation.objects.create()
    if page.model is Report:
        data.post("/reports", data.guest(), player=VETERAN)
    row = page.get_queryset(_request()).order_by("pk").first()
    return Request({"id": row.pk}, who=data.staff)
