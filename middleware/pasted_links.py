"""A chat often takes the punctuation that follows a link as a part of it."""

import re
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.decorators import async_only_middleware
from django.utils.encoding import escape_uri_path
from django.utils.http import escape_leading_slashes

from middleware.edge import Handler

# Programs write these addresses, and a search in the admin can end in anything.
_NOT_PASTED = ("/api/v1/", "/admin/")
# Punctuation, spaces and emoji, straight after a letter or a digit.
_TAIL = re.compile(r"(?<=[A-Za-z0-9])/?[^\w\x00-\x1f/=-]+\Z")
_ONE_WORD = re.compile(r"[A-Za-z0-9_-]+")


@async_only_middleware
def drop_punctuation(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method in ("GET", "HEAD") and not request.path.startswith(_NOT_PASTED):
            asked = (request.path, request.META.get("QUERY_STRING", ""))
            path, query = meant = (_TAIL.sub("", asked[0]), _trimmed_query(asked[1]))
            if meant != asked:
                path = escape_leading_slashes(escape_uri_path(path))
                return HttpResponseRedirect(f"{path}?{query}" if query else path)
        return await get_response(request)

    return middleware


def _trimmed_query(query: str) -> str:
    """Only after a single word, such as an id: longer text was typed into a form."""
    start, equals, value = query.rpartition("=")
    word, tails = _TAIL.subn("", unquote(value))
    return start + equals + word if tails and _ONE_WORD.fullmatch(word) else query
