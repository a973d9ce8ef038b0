"""Parts of pages that many readers share, rendered once."""

import pickle
from io import BytesIO
from typing import Any

from django import template
from django.http import HttpRequest, QueryDict
from django.utils.safestring import SafeString

from faceup_engine.game import Game

register = template.Library()

_MOST_CHARACTERS = 2_000_000


class _Shelf(dict[bytes, SafeString]):
    characters = 0


_shelf = _Shelf()


@register.simple_tag
def remembered(name: str, query: QueryDict | None = None, **values: Any) -> SafeString:
    """As `include`, for a template that reads neither the database, the clock nor the settings.

    It sees only these values, and is known again by all that is in them, so it is never stale.
    `query` is for its `querystring` tags.
    """
    key = _key_of((name, query and [*query.lists()], values))
    if (html := _shelf.get(key)) is None:
        html = _render(name, query, values)
        if _shelf.characters > _MOST_CHARACTERS:
            _shelf.clear()
            _shelf.characters = 0
        _shelf[key] = html
        _shelf.characters += len(key) + len(html)
    return html


def _key_of(value: object) -> bytes:
    pickler = pickle.Pickler(written := BytesIO())
    pickler.dispatch_table = {Game: lambda game: (str, (game.slug,))}
    pickler.dump(value)
    return written.getvalue()


def _render(name: str, query: QueryDict | None, values: dict[str, Any]) -> SafeString:
    context: Any = template.Context(values)
    context.request = HttpRequest()
    context.request.GET = query or QueryDict()
    return template.Engine.get_default().get_template(name).render(context)
