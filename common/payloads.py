"""Reads what clients send, the same way for a request's body and a socket's frame."""

import json
from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from common.errors import Code, Refusal, invalid

MAX_BYTES = 64 * 1024


def too_large() -> Refusal:
    return Refusal(Code.TOO_LARGE, f"A body or frame holds at most {MAX_BYTES // 1024} KiB.")


def parse_object(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_BYTES:
        raise too_large()
    try:
        data = json.loads(raw)
    except RecursionError:
        raise Refusal(Code.INVALID_REQUEST, "The JSON is nested too deeply.") from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise Refusal(Code.INVALID_REQUEST, f"This is not valid JSON: {error}.") from None
    except ValueError:
        raise Refusal(Code.INVALID_REQUEST, "The JSON holds too long a number.") from None
    if not isinstance(data, dict):
        raise Refusal(Code.INVALID_REQUEST, "Send a JSON object, in braces.")
    return data


class Input(serializers.Serializer[None]):
    """Refuses unknown fields, so that a misspelt one is never quietly dropped."""

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        serializer = cls(data=data)
        for name in data:
            if name not in serializer.fields:
                known = ", ".join(serializer.fields) or "none"
                raise invalid(name[:40], f"{name[:40]!r} is not a field here. Fields: {known}.")
        if not serializer.is_valid():
            name, problems = next(iter(serializer.errors.items()))
            raise invalid(name, f"{name}: {_first_problem(problems)}")
        return dict(serializer.validated_data)


class Query(Input):
    @classmethod
    def read_url(cls, request: HttpRequest) -> dict[str, Any]:
        """Stray parameters are let through: trackers and cache-busters add them to links."""
        known = cls().fields.keys()
        return cls.read({name: request.GET[name] for name in known if name in request.GET})


def _first_problem(problems: Any) -> str:
    if isinstance(problems, dict):
        index, nested = next(iter(problems.items()))
        return f"item {index}: {_first_problem(nested)}"
    return str(problems[0])
