"""The refusal that a client gets for an exception from Django or DRF."""

import logging
import math
import time

from django.db import InterfaceError, OperationalError, connection
from rest_framework import exceptions

from common.errors import Code, Refusal, database_unavailable

logger = logging.getLogger(__name__)

_OUTAGE_WINDOW_S = 10
_failed_at = -math.inf


def as_refusal(error: Exception) -> Refusal | None:
    global _failed_at
    match error:
        case Refusal():
            return error
        case exceptions.NotAuthenticated():
            return not_authenticated()
        case exceptions.MethodNotAllowed():
            return Refusal(Code.METHOD_NOT_ALLOWED, str(error.detail))
        case OperationalError() | InterfaceError():
            logger.warning("The database failed a request: %s", error)
            _failed_at = time.monotonic()
            _drop_pooled_connections()
            return database_unavailable()
    return None


def database_failed_lately() -> bool:
    return time.monotonic() - _failed_at < _OUTAGE_WINDOW_S


def _drop_pooled_connections() -> None:
    """After PostgreSQL restarts, each of them would otherwise fail one more request."""
    is_dead = connection.connection is not None and getattr(connection.connection, "broken", False)
    if is_dead and (pool := getattr(connection, "pool", None)):
        pool.drain()


def not_authenticated() -> Refusal:
    return Refusal(
        Code.NOT_AUTHENTICATED,
        "Send the header 'Authorization: Bearer TOKEN'. POST /api/v1/players gives a token.",
    )
