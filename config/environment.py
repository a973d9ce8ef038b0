"""Reads settings from the environment. A wrong one stops the start, and says what is wrong."""

import math
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

_SOURCE_ROOT = Path(__file__).resolve().parent.parent
_SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}")
    return _SWITCH.get(value, default)


def seconds(name: str, *, default: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text(name) or default)) < math.inf:
            return value
    raise ImproperlyConfigured(f"{name} must be a number of seconds, not {text(name)!r}")


def data_dir() -> Path:
    if chosen := text("FACEUP_DATA_DIR"):
        folder = Path(chosen).expanduser().resolve()
    elif (_SOURCE_ROOT / "manage.py").exists():
        folder = _SOURCE_ROOT / "data"
    else:
        folder = platformdirs.user_data_path("faceup")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(f"cannot keep data in {folder}: {error.strerror}") from error
    return folder


def secret_key(folder: Path) -> str:
    if given := text("FACEUP_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link is whole or absent, and fails if another process got there first.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "faceup.sqlite3",
            "OPTIONS": {
                # A deferred transaction fails as "locked" when it turns from reading to writing.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    try:
        if urlsplit(url).scheme not in ("postgres", "postgresql"):
            raise ValueError
        parsed: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://user:password@host:5432/name"
        ) from None
    pool = {"min_size": 1, "max_size": 16, "timeout": 4}
    parsed["OPTIONS"] = {"connect_timeout": 3, "pool": pool, **parsed.get("OPTIONS", {})}
    return parsed


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")
    return url
