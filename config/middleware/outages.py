from django.http import HttpRequest, HttpResponseBase

from config.middleware import GetResponse
from pages.views.errors import database_failure


class DatabaseOutageMiddleware:
    """Answers 503 with Retry-After, rather than 500, when a view cannot reach the database."""

    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        return database_failure(request, error)
