"""What every HTTP request passes through on its way to a view.

`settings.MIDDLEWARE` lists the Django middleware, and `config.routing` the ASGI middleware.
"""

from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponseBase

GetResponse = Callable[[HttpRequest], HttpResponseBase]
AsyncGetResponse = Callable[[HttpRequest], Awaitable[HttpResponseBase]]
