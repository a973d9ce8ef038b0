from django.urls import register_converter
from django.urls.converters import StringConverter

from common.ids import ID_PATTERN


class IdConverter(StringConverter):
    """Keeps NUL and other strays away from the database."""

    regex = ID_PATTERN


def register_converters() -> None:
    register_converter(IdConverter, "id")
