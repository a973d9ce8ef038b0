"""A TypedDict as a serializer, which drf-spectacular makes a named component. None is ever run."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, is_typeddict

from rest_framework import serializers

from common.clock import IsoDate, IsoTime
from common.http.openapi.declarations import declared_fields

_PLAIN: dict[object, type[serializers.Field[Any, Any, Any, Any]]] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: serializers.FloatField,
    str: serializers.CharField,
    IsoDate: serializers.DateField,
    IsoTime: serializers.DateTimeField,
}


@cache
def serializer_for(json_type: Any) -> type[serializers.Serializer[None]]:
    """`PlayerJson` is named Player, and `ListJson[PlayerJson]` PlayerList."""
    declared, item = get_origin(json_type) or json_type, next(iter(get_args(json_type)), None)
    if not is_typeddict(declared):
        raise TypeError(f"A reply is a TypedDict, and {json_type} is not.")
    name = (item or declared).__name__.removesuffix("Json") + ("List" if item else "")
    # A list that has gained fields keeps its own name, and takes its item from its base.
    item = item or next(
        (arg for b in vars(declared).get("__orig_bases__", ()) for arg in get_args(b)), None
    )

    def get_fields(_: object) -> Mapping[str, Any]:
        fields = {}
        for key, (hint, is_required, description) in declared_fields(declared).items():
            options: dict[str, Any] = {"required": is_required, "help_text": description}
            # A field's own text may be empty, as a token's name is. That in a list never is.
            if hint in (str, str | None):
                options["allow_blank"] = True
            try:
                fields[key] = _field(hint, item, **options)
            except TypeError as error:
                raise TypeError(f"{declared.__name__}.{key}: {error}") from None
        return fields

    return type(name, (serializers.Serializer,), {"get_fields": get_fields})


def _field(hint: Any, item: Any, **options: Any) -> Any:
    """`item` is what a generic list's type variable stands for."""
    kinds = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    options["allow_null"] = NoneType in kinds
    kinds = tuple(item if isinstance(kind, TypeVar) else kind for kind in kinds if kind != NoneType)
    if all(map(_choices, kinds)):
        choices = [choice for kind in kinds for choice in _choices(kind)]
        return serializers.ChoiceField(choices, **options)
    match [(get_origin(kind) or kind, *get_args(kind)) for kind in kinds]:
        case [(plain,)] if plain in _PLAIN:
            return _PLAIN[plain](**options)
        case [(outer, *_)] if is_typeddict(outer):
            return serializer_for(kinds[0])(**options)
        case [(outer, inner)] if outer in (list, Iterator):
            return serializers.ListField(child=_field(inner, item), **options)
        case [(outer, _, inner)] if outer is dict:
            return serializers.DictField(child=_field(inner, item), **options)
    raise TypeError(f"The schema has no form for {hint}.")


def _choices(hint: Any) -> list[str]:
    if get_origin(hint) is Literal:
        return [str(choice) if isinstance(choice, str) else choice for choice in get_args(hint)]
    return [*map(str, hint)] if isinstance(hint, type) and issubclass(hint, StrEnum) else []
