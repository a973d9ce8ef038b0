"""A chat often takes the punctuation that follows a link as a part of it."""

import re
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponseBase, QueryDict

from config.middleware import GetResponse

# Programs write these addresses, and a search in the admin can end in anything.
_NOT_PASTED = ("/api/v1/", "/admin/")
# Punctuation, spaces and emoji, straight after a letter or a digit.
_TAIL = re.compile(r"(?<=[A-Za-z0-9])[^\w\x00-\x1f/=-]+\Z")
_ONE_WORD = re.compile(r"[A-Za-z0-9_-]+")


def drop_punctuation(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(_NOT_PASTED):
            request.path = _TAIL.sub("", request.path)
            request.path_info = _TAIL.sub("", request.path_info)
            query = request.META.get("QUERY_STRING", "")
            if (meant := _trimmed_query(query)) != query:
                request.META["QUERY_STRING"], request.GET = meant, QueryDict(meant)
        return get_response(request)

    return middleware


def _trimmed_query(query: str) -> str:
    """Only after a single word, such as an id: longer text was typed into a form."""
    start, equals, value = query.rpartition("=")
    word, tails = _TAIL.subn("", unquote(value))
    return start + equals + word if tails and _ONE_WORD.fullmatch(word) else query
