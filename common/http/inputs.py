"""Reads what clients send, the same way for a request's body and a socket's frame."""

import json
from functools import cache
from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from common.errors import Code, Refusal, invalid

MAX_BYTES = 64 * 1024
_LARGEST_NUMBER = 2**63 - 1


def too_large() -> Refusal:
    return Refusal(Code.TOO_LARGE, f"A body or frame holds at most {MAX_BYTES // 1024} KiB.")


def parse_object(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_BYTES:
        raise too_large()
    try:
        data = json.loads(raw, object_pairs_hook=_each_once)
    except RecursionError:
        raise Refusal(Code.INVALID_REQUEST, "The JSON is nested too deeply.") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise Refusal(Code.INVALID_REQUEST, f"This is not valid JSON: {error}.") from None
    except ValueError:
        raise Refusal(Code.INVALID_REQUEST, "The JSON holds too long a number.") from None
    if not isinstance(data, dict):
        raise Refusal(Code.INVALID_REQUEST, "Send a JSON object, in braces.")
    return data


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {}
    for name, value in pairs:
        if name in data:
            raise invalid(name[:40], f"{name[:40]!r} is given twice.")
        data[name] = value
    return data


# No docstring on these classes: the schema would show it for every body.
class Input(serializers.Serializer[None]):
    checks_json_types = True

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        """Refuses unknown fields, so that a misspelt one is never quietly dropped."""
        serializer = cls(data=data)
        for name, value in data.items():
            if name not in serializer.fields:
                known = ", ".join(serializer.fields) or "none"
                raise invalid(name[:40], f"{name[:40]!r} is not a field here. Fields: {known}.")
            if cls.checks_json_types and (problem := _type_problem(serializer.fields[name], value)):
                raise invalid(name, f"{name}: {problem}")
        if not serializer.is_valid():
            name, problems = next(iter(serializer.errors.items()))
            raise invalid(name, f"{name}: {_first_problem(problems)}")
        return dict(serializer.validated_data)


class Query(Input):
    checks_json_types = False

    @classmethod
    def read_url(cls, request: HttpRequest) -> dict[str, Any]:
        """Stray parameters are let through: trackers and cache-busters add them to links."""
        given = {name: request.GET[name] for name in _names_in(cls) if name in request.GET}
        return cls.read(given) if given else {**_defaults_of(cls)}


@cache
def _names_in(query: type[Query]) -> list[str]:
    return [*query().fields]


@cache
def _defaults_of(query: type[Query]) -> dict[str, Any]:
    return query.read({})


def _type_problem(field: object, value: Any) -> str | None:
    """DRF would take 3 for a name, "3" for a number and "off" for false."""
    if value is None:
        return None
    if isinstance(field, serializers.BooleanField):
        return None if isinstance(value, bool) else "Send true or false, without quotes."
    if isinstance(field, serializers.IntegerField):
        if type(value) not in (int, float):
            return "Send a whole number, without quotes."
        return "This number is too large." if abs(value) > _LARGEST_NUMBER else None
    if isinstance(field, serializers.ListField) and isinstance(value, list):
        return _first_bad_item(field, value)
    # Our own kinds of CharField each say what they take.
    is_text = type(field) in (serializers.CharField, serializers.RegexField)
    if is_text or isinstance(field, serializers.ChoiceField):
        return None if isinstance(value, str) else "Send text, in quotes."
    return None


def _first_bad_item(field: Any, items: list[Any]) -> str | None:
    """DRF would build an error for every one, which takes half a second for a full body."""
    for index, item in enumerate(items):
        try:
            field.child.run_validation(item)
        except serializers.ValidationError as error:
            return f"item {index}: {_first_problem(error.detail)}"
    return None


def _first_problem(problems: Any) -> str:
    return str(problems[0])
