"""Reads REDIS_URL once, for redis-py and for Celery, which would each read it their own way."""

import re
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from redis.connection import parse_url

from config.environment import BadSetting, as_url_host, text

_ADDRESS = ("host", "port", "db", "username", "password")
_TUNING = (
    "client_name",
    "health_check_interval",
    "max_connections",
    "retry_on_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_timeout",
)
_TLS_FILES = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
_TLS = (
    *_TLS_FILES,
    "ssl_ca_data",
    "ssl_cert_reqs",
    "ssl_check_hostname",
    "ssl_ciphers",
    "ssl_min_version",
    "ssl_password",
)
_SHAPE = "REDIS_URL must look like redis://host:6379/0, with any password percent-encoded"


class RedisAddress(NamedTuple):
    bare_url: str
    tuning: dict[str, Any]
    tls: dict[str, Any]

    @property
    def url(self) -> str:
        """For redis-py. Celery takes the three parts."""
        return f"{self.bare_url}?{urlencode(self.tuning | self.tls)}".removesuffix("?")


def redis_address() -> RedisAddress | None:
    if not (url := text("REDIS_URL")):
        return None
    if not re.fullmatch(r"rediss?://[^/#]+(/\d*)?(\?[^#]*)?", url):
        raise BadSetting(_SHAPE)
    try:
        given: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError as error:
        option = re.match(r"Invalid value for '(\w+)'", str(error))
        raise BadSetting(f"REDIS_URL has a bad {option[1]}" if option else _SHAPE) from None
    if unknown := given.keys() - {*_ADDRESS, *_TUNING, *_TLS, "connection_class"}:
        raise BadSetting(f"REDIS_URL takes no option {min(unknown)!r}. See docs/hosts/running.md.")
    tuning, tls = (
        {name: given[name] for name in each if name in given} for each in (_TUNING, _TLS)
    )
    scheme = url.partition(":")[0]
    if scheme == "rediss":
        tls = _verifying(tls)
    elif tls:
        raise BadSetting(f"REDIS_URL has {min(tls)}, so it must start with rediss://")
    user, password = (quote(given.get(name, ""), safe="") for name in ("username", "password"))
    login = f"{user}:{password}@" if user or password else ""
    place = f"{as_url_host(given.get('host', 'localhost'))}:{given.get('port', 6379)}"
    return RedisAddress(f"{scheme}://{login}{place}/{given.get('db', 0)}", tuning, tls)


def _verifying(tls: dict[str, Any]) -> dict[str, Any]:
    """Left to itself, Celery checks no certificate."""
    demand = tls.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if demand not in ("required", "optional", "none"):
        raise BadSetting("REDIS_URL's ssl_cert_reqs must be required, optional or none")
    for name in _TLS_FILES:
        if name in tls and not Path(tls[name]).exists():
            raise BadSetting(f"REDIS_URL's {name} names {tls[name]}, which does not exist")
    checks_name = demand != "none" and tls.get("ssl_check_hostname", True)
    return tls | {"ssl_cert_reqs": demand, "ssl_check_hostname": checks_name}
