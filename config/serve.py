"""`faceup serve`: migrates, then runs the site, its sockets, the workers and the schedule."""

import ipaddress
import os
import socket
from contextlib import suppress

import django
import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection

from common.payloads import MAX_BYTES
from config import background


class CannotServe(Exception):
    pass


def serve(host: str, port: int, data_dir: str | None, *, web_only: bool) -> None:
    if data_dir:
        os.environ["FACEUP_DATA_DIR"] = data_dir
    # On a home network, players reach the machine by names and addresses that it cannot know.
    os.environ.setdefault("FACEUP_ALLOWED_HOSTS", _loopback_names(host) or "*")
    listener = _listen(host, port)
    try:
        django.setup()
        call_command("migrate", verbosity=0, interactive=False)
    except ImproperlyConfigured as error:
        raise CannotServe(str(error)) from error
    except OperationalError as error:
        raise CannotServe(f"cannot open the database: {error}") from error
    connection.close()

    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ws="websockets-sansio",
        # Above the frame limit, so that a frame just over it gets an error and not a hang-up.
        ws_max_size=4 * MAX_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=10,
        ws_ping_timeout=10,
        timeout_graceful_shutdown=5,
    )
    config.load()
    if not web_only:
        background.start_in_threads()
    shown_host = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, _as_url_host(host))
    print(f"FaceUp is at http://{shown_host}:{listener.getsockname()[1]}/", flush=True)
    print(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.", flush=True)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CannotServe(
            f"cannot listen on {host} port {port}: {error}. Try another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _loopback_names(host: str) -> str | None:
    with suppress(ValueError):
        if host == "localhost" or ipaddress.ip_address(host).is_loopback:
            return f"localhost 127.0.0.1 [::1] {_as_url_host(host)}"
    return None


def _as_url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host
