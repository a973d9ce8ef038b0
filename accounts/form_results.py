"""What a form has left in the database. It tells a repeat from a new request.

A form that only sets something needs none of this: it is carried out each time that it is sent.
"""

from typing import Any, TypedDict

from django.apps import apps
from django.db.models import Model
from django.http import HttpRequest

_KEY = "faceup.form_result"


class FormResult(TypedDict):
    model: str
    fields: list[str]
    lookup: dict[str, Any]
    rows: str


def once_while_unchanged(
    request: HttpRequest, model: type[Model], *fields: str, **lookup: str | int | list[str]
) -> None:
    """Call it once the form has made or ended something.

    A repeat then gets the same answer, for as long as the lookup finds the same rows, or still
    finds none, and these fields of theirs are the same.
    """
    result: FormResult = {
        "model": model._meta.label,
        "fields": [*fields],
        "lookup": lookup,
        "rows": "",
    }
    request.META[_KEY] = {**result, "rows": _rows_now(result)}


def result_of(request: HttpRequest) -> FormResult | None:
    return request.META.get(_KEY)


def is_unchanged(result: FormResult) -> bool:
    return _rows_now(result) == result["rows"]


def _rows_now(result: FormResult) -> str:
    rows = apps.get_model(result["model"]).objects.filter(**result["lookup"])
    return ascii([*rows.order_by("pk").values_list("pk", *result["fields"])])
