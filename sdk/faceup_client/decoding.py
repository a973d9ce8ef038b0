"""From JSON to the reply classes.

Unknown fields are ignored. An optional field that is absent takes its default, or None.
"""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import datetime
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from faceup_client.errors import BadReply

T = TypeVar("T")

_types_of = cache(get_type_hints)


def decode(kind: type[T], data: object) -> T:
    return cast(T, _decode(kind, data, kind.__name__))


def _decode(kind: Any, data: object, where: str) -> Any:
    origin = get_origin(kind)
    if origin is UnionType:
        return None if data is None else _decode(get_args(kind)[0], data, where)
    if origin is tuple and isinstance(data, list):
        return tuple(_decode(get_args(kind)[0], item, where) for item in data)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(data, dict):
        types = _types_of(kind)
        names = (f.name for f in fields(kind) if f.name in data or f.default is MISSING)
        return kind(**{n: _decode(types[n], data.get(n), f"{where}.{n}") for n in names})
    if kind is datetime and isinstance(data, str):
        try:
            return datetime.fromisoformat(data)
        except ValueError:
            pass
    if type(data) is (dict if origin is Mapping else kind):
        return data
    raise BadReply(f"The reply does not fit the FaceUp API: {where} is {data!r:.60}.")
