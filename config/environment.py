"""Reads settings from the environment. A wrong one stops the start, and says what is wrong."""

import difflib
import hashlib
import ipaddress
import math
import os
import re
import secrets
import tempfile
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs

# docs/hosts/running.md describes each, and a test holds it to this list.
NAMES = (
    "DATABASE_URL",
    "FACEUP_DIRECT_DATABASE_URL",
    "REDIS_URL",
    "FACEUP_DATA_DIR",
    "FACEUP_SECRET_KEY",
    "FACEUP_SITE_URL",
    "FACEUP_ALLOWED_HOSTS",
    "FACEUP_HTTPS",
    "FACEUP_TRUSTED_PROXIES",
    "FACEUP_HOST_NAME",
    "FACEUP_HOST_CONTACT",
    "FACEUP_SOURCE_URL",
    "FACEUP_INVITATION_ONLY",
    "FACEUP_REFUSED_WORDS",
    "FACEUP_GAMES",
    "FACEUP_FEATURED_GAMES",
    "FACEUP_DAILY_SPRINT",
    "FACEUP_DAY_ZONE",
    "FACEUP_RATE_LIMITS",
    "FACEUP_HUMAN_MIN_SECONDS",
    "FACEUP_FAIR_PLAY",
    "FACEUP_PAR_SECONDS",
    "FACEUP_SOLVER_IDLE_SECONDS",
    "FACEUP_PAST_WEEK",
    "FACEUP_CHAT",
    "FACEUP_CHAT_HOSTS",
    "FACEUP_METRICS_TOKEN",
    "FACEUP_LOG_LEVEL",
    "FACEUP_LOG_FORMAT",
    "FACEUP_DEBUG",
)
# Read by the client and by the tests, which may share a shell with a server.
_FOR_OTHERS = re.compile(r"FACEUP_(TOKEN|URL|ENDGAMES|TEST_.*)")
_HOST = re.compile(r"\*|\.?[a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:.]+\]", re.IGNORECASE)
_SOURCE_ROOT = Path(__file__).resolve().parent.parent
_SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


class BadSetting(SystemExit):
    """An exit, so that manage.py, Celery and any ASGI server all stop with this one line."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"faceup: {problem}")


def refuse_unknown_names() -> None:
    for name in sorted(os.environ):
        if name.upper().startswith("FACEUP_") and not (
            name in NAMES or _FOR_OTHERS.fullmatch(name)
        ):
            by_stem = {known.removeprefix("FACEUP_"): known for known in NAMES}
            alike = difflib.get_close_matches(name.upper().removeprefix("FACEUP_"), by_stem, n=1)
            advice = f"Did you mean {by_stem[alike[0]]}?" if alike else "See docs/hosts/running.md."
            raise BadSetting(f"{name} is not a setting. {advice}")


def text(name: str) -> str:
    assert name in NAMES, f"{name} is missing from NAMES"
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCH:
        raise BadSetting(f"{name} must be on or off, not {value!r}")
    return _SWITCH.get(value, default)


def seconds(name: str, *, default: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text(name) or default)) < math.inf:
            return value
    raise BadSetting(f"{name} must be a number of seconds, not {text(name)!r}")


def choice(name: str, options: tuple[str, ...], *, default: str) -> str:
    value = text(name).lower() or default
    if value not in options:
        raise BadSetting(f"{name} must be {' or '.join(options)}, not {text(name)!r}")
    return value


def some_of(name: str, options: Collection[str]) -> list[str]:
    """Empty if it is not set."""
    chosen = [word.lower() for word in words(name)]
    wrong = next((word for word in chosen if word not in options), None if chosen else text(name))
    if wrong:
        raise BadSetting(f"{name} takes one or more of {', '.join(options)}, not {wrong!r}")
    return chosen


def word_patterns(name: str) -> list[str]:
    for word in words(name):
        if "*" in word.strip("*") or not any(map(str.isalnum, word)):
            raise BadSetting(f"{name} takes words, each as word, word* or *word*, not {word!r}")
    return words(name)


def link(name: str) -> str:
    if text(name) and not re.fullmatch(r"https?://[^\s/]+\S*", text(name)):
        raise BadSetting(f"{name} must look like https://example.org/faceup, not {text(name)!r}")
    return text(name)


def secret(name: str, *, shortest: int) -> str:
    value = text(name)
    if value and len(value) < shortest:
        raise BadSetting(
            f"{name} must have at least {shortest} characters. Make one with: openssl rand -hex 32"
        )
    return value


def hosts(name: str) -> list[str]:
    for word in words(name):
        if not _HOST.fullmatch(word):
            raise BadSetting(f"{name} takes host names with no scheme or port, not {word!r}")
    return words(name)


def servers(name: str) -> list[str]:
    """As they stand in an https:// address."""
    for word in words(name):
        if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?", word.lower()):
            # The value is not quoted, as it may be a whole secret address.
            raise BadSetting(f"{name} takes host names, as in chat.example.org or example.org:8065")
    return [word.lower().removesuffix(":443") for word in words(name)]


def networks(name: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(word)) for word in words(name)]
    except ValueError as error:
        raise BadSetting(f"{name} takes addresses or networks, as in 10.0.0.0/8: {error}") from None


def site_url() -> SplitResult | None:
    if not (given := text("FACEUP_SITE_URL")):
        return None
    with suppress(ValueError):
        url = urlsplit(given)
        # Caddy reads the same value, and would take a final slash to mean "the home page only".
        is_bare = given == f"{url.scheme}://{url.netloc}" and "@" not in given
        is_web = url.scheme in ("http", "https") and url.port != 0
        if is_bare and is_web and _HOST.fullmatch(host_of(url)):
            return url
    raise BadSetting(
        "FACEUP_SITE_URL must look like https://cards.example.org, "
        f"with no path or final slash, not {given!r}"
    )


def host_of(url: SplitResult) -> str:
    return as_url_host(url.hostname or "")


def as_url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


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
        raise BadSetting(f"cannot keep data in {folder}: {error.strerror}") from error
    return folder


def stored_key(path: Path) -> str:
    """Made on first use, by whichever process gets there first."""
    try:
        with suppress(FileExistsError):
            _write_new(path, secrets.token_urlsafe(50))
        # That process may be between making the file and filling it.
        for _ in range(20):
            if key := path.read_text().strip():
                return key
            time.sleep(0.05)
    except OSError as error:
        raise BadSetting(f"cannot keep the key in {path}: {error.strerror}") from error
    raise BadSetting(f"{path} is empty. Restore it, or delete it to have a new key made.")


def _write_new(path: Path, content: str) -> None:
    """With no link and no change of mode, which not every file system has."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
    except OSError:
        path.unlink()
        raise


def install_mark(secret_key: str, database: dict[str, Any]) -> str:
    """Tells installs apart, even a restored copy from its original. It may change at no loss."""
    place = [str(database.get(part)) for part in ("HOST", "PORT", "NAME")]
    return hashlib.sha256(ascii(["install", secret_key, *place]).encode()).hexdigest()[:8]


def database(folder: Path) -> dict[str, Any]:
    if not text("DATABASE_URL"):
        return {
            "ENGINE": "common.sqlite",
            "NAME": folder / "faceup.sqlite3",
            "CONN_MAX_AGE": None,  # config.middleware.warm_threads bounds how many stay open
            "OPTIONS": {
                # A deferred transaction fails as "locked" when it turns from reading to writing.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    parsed = _postgresql("DATABASE_URL")
    # Such a cursor outlives its transaction, which a pooler does not allow for.
    parsed["DISABLE_SERVER_SIDE_CURSORS"] = True
    # Left to keep trying, the pool backs off for minutes, and is as late to notice a recovery.
    pool = {"min_size": 1, "max_size": 16, "timeout": 4, "reconnect_timeout": 2}
    timeouts = {"connect_timeout": 3, "tcp_user_timeout": 5000}
    parsed["OPTIONS"] = {**timeouts, "pool": pool, **parsed.get("OPTIONS", {})}
    return parsed


def direct_database_url() -> str:
    if url := text("FACEUP_DIRECT_DATABASE_URL"):
        _postgresql("FACEUP_DIRECT_DATABASE_URL")
    return url


def _postgresql(name: str) -> dict[str, Any]:
    with suppress(ValueError):
        if urlsplit(text(name)).scheme in ("postgres", "postgresql"):
            parsed = dj_database_url.parse(text(name))
            if parsed["NAME"]:
                return dict(parsed)
    raise BadSetting(f"{name} must look like postgresql://user:password@host:5432/name")
