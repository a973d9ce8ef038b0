"""Log lines that hold no secret, and that nothing a player types can break out of."""

import json
import logging
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from http import HTTPStatus
from typing import Any

from common import clock

_CREDENTIALS = (
    r"faceup_[\w-]{32,}",
    r"(?<=[Bb]earer )[\w.~+/=-]{16,}",
    r"(?<=faceup_session=)\w+",
    r"(?<=faceup_session_\w{8}=)\w+",
    r"(?:(?<=/join/)|(?<=/welcome/)|(?<=/invitations/)|(?<=/calendars/))\w{20}",
    # A chat's webhook: Slack's, Discord's and Mattermost's.
    r"(?<=/services/)[A-Z0-9]+/\w+/\w+|(?<=/webhooks/)\d+/[\w-]+|(?<=/hooks/)[\w/-]{16,}",
    r"(?<=password=)[^\s&]+",
    r"(?<=://)[^\s/@:]*:[^\s/]+(?=@)",
)
_CHATTY_LIBRARIES = ("celery", "httpx", "kombu", "psycopg", "uvicorn", "websockets")


def configuration(level: str, style: str, secrets: Sequence[str]) -> dict[str, Any]:
    formatter = {"()": JsonLines if style == "json" else TextLines, "secrets": secrets}
    library_level = "WARNING" if level == "INFO" else level
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": formatter},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["stderr"], "level": level},
        "loggers": {
            **{name: {"level": library_level} for name in _CHATTY_LIBRARIES},
            "django": {"handlers": [], "level": library_level},
            # A refused move is a player's business, not the operator's.
            "django.request": {"level": "ERROR", "filters": [_is_not_a_wait]},
            # So is a request that Django refuses, though it logs each as an error.
            "django.security": {"level": "CRITICAL"},
            "django.security.SuspiciousSession": {"level": library_level},
        },
    }


def _is_not_a_wait(record: logging.LogRecord) -> bool:
    """A 503 asks its caller to wait. If a fault lies behind it, that has a line of its own."""
    return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE


class _Lines(logging.Formatter):
    def __init__(self, secrets: Sequence[str] = ()) -> None:
        super().__init__()
        known = (re.escape(secret) for secret in secrets if secret)
        self._secret = re.compile("|".join([*known, *_CREDENTIALS]))

    def fields(self, record: logging.LogRecord) -> dict[str, Any]:
        """A caller adds its own with `extra={"fields": {...}}`."""
        fields = {
            "time": clock.iso(datetime.fromtimestamp(record.created, UTC)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            fields["exception"] = self.formatException(record.exc_info)
        return {
            name: value if isinstance(value, int | float) else self._redact(str(value))
            for name, value in fields.items()
        }

    def _redact(self, text: str) -> str:
        return self._secret.sub("[redacted]", text)


class JsonLines(_Lines):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.fields(record))


class TextLines(_Lines):
    """For a terminal. Only a record's first line starts at the margin."""

    def format(self, record: logging.LogRecord) -> str:
        fields = self.fields(record)
        trace = fields.pop("exception", "")
        words = [fields.pop("time"), fields.pop("level").upper(), f"{fields.pop('logger')}:"]
        words += [fields.pop("message"), *(f"{name}={value}" for name, value in fields.items())]
        lines = [" ".join(words), *(f"    {line}" for line in trace.splitlines())]
        return "\n".join(map(_printable, lines))


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
