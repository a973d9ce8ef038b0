"""`faceup serve`: migrates, then runs the site, its sockets, the workers and the schedule."""

import gc
import ipaddress
import logging
import os
import signal
import socket
import ssl
from contextlib import suppress
from importlib import import_module

import django
import uvicorn
from django.conf import settings
from django.db import DatabaseError, connection
from redis import AuthenticationError, RedisError

from common.http import network
from common.http.inputs import MAX_BYTES
from common.messaging import redis
from config import environment as env
from config.server import day_turns, heartbeat, memory, open_files, workers
from faceup_solver import process
from operations import schema

logger = logging.getLogger(__name__)


class CannotServe(Exception):
    pass


def serve(host: str, port: int, data_dir: str | None, *, web_only: bool, migrate: bool) -> None:
    if data_dir:
        os.environ["FACEUP_DATA_DIR"] = data_dir
    if not (env.text("FACEUP_ALLOWED_HOSTS") or env.text("FACEUP_SITE_URL")):
        # On a home network, players reach the machine by names and addresses that it cannot know.
        os.environ["FACEUP_ALLOWED_HOSTS"] = _loopback_names(host) or "*"
    # Uvicorn raises the signal again once it has drained. Both then end the same, orderly way.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            listener = _listen(host, port)
            django.setup()
            open_files.raise_limit_and_watch()
            _check_settings(web_only)
            _check_redis()
            _prepare_database(migrate, web_only)
            _run(host, listener, web_only)
    finally:
        # A search that is cut short fails, which is no fault: a sweep will redo it.
        logging.disable()
        process.end_all()


def _check_settings(web_only: bool) -> None:
    if web_only and not settings.REDIS_URL:
        raise CannotServe("--web-only needs REDIS_URL, or no task can reach a worker")
    if settings.HTTPS and not settings.TRUSTED_PROXIES:
        raise CannotServe("HTTPS needs FACEUP_TRUSTED_PROXIES to name the proxy that ends TLS")


def _check_redis() -> None:
    """Moves go on through an outage, so only a configuration error stops the start."""
    try:
        if settings.REDIS_URL:
            redis.client().ping()
    except RedisError as error:
        if isinstance(error.__context__, ssl.SSLCertVerificationError):
            raise CannotServe(
                f"Redis's certificate is not trusted: {error.__context__.verify_message}. "
                "For an authority of your own, add ?ssl_ca_certs=FILE to REDIS_URL."
            ) from error
        if isinstance(error, AuthenticationError) or "DB index" in str(error):
            raise CannotServe(f"Redis refuses REDIS_URL: {error}") from error
        logger.warning("Redis does not answer, and will be tried again: %s", error)


def _prepare_database(migrate: bool, web_only: bool) -> None:
    # Its models can be imported only once Django is set up.
    startup = import_module("operations.services.startup")
    try:
        startup.require_own_database()
        if migrate:
            if not web_only and schema.is_empty():
                workers.compile_solver_in_thread()
            schema.migrate()
        elif schema.is_behind():
            raise CannotServe("the database is not migrated. Run: faceup manage migrate")
        startup.claim_database()
    except DatabaseError as error:
        raise CannotServe(f"cannot open the database: {schema.one_line(error)}") from error
    connection.close()


def _run(host: str, listener: socket.socket, web_only: bool) -> None:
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
    port = listener.getsockname()[1]
    try:
        config.load()
        listening = network.note_listener(host, port)
    except OSError as error:
        raise CannotServe(f"cannot keep data in {settings.DATA_DIR}: {error.strerror}") from error
    import_module(settings.ROOT_URLCONF)
    # Otherwise the first change of name would load them while it holds the write lock.
    import_module("accounts.name_rules").load_tables()
    # Each full collection would otherwise walk all of this, and stall every socket meanwhile.
    gc.freeze()
    gc.set_threshold(4000, 5, 200)  # by default, every page and write would set one off
    memory.release_when_idle()
    heartbeat.start()
    day_turns.start()
    if not web_only:
        workers.start_in_threads()
    shown_host = "localhost" if listening.is_on_every_address else env.as_url_host(host)
    # Once the site has an address, the one that it listens on may refuse a browser.
    for_others = settings.SITE_URL or (listening.url() if listening.is_on_every_address else "")
    served_as = f" (players open {for_others})" if for_others else ""
    print(f"FaceUp is at http://{shown_host}:{port}/{served_as}", flush=True)
    place = settings.DATA_DIR if connection.vendor == "sqlite" else "PostgreSQL"
    print(f"Its data is in {place}. Ctrl-C stops it.", flush=True)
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
            return f"localhost 127.0.0.1 [::1] {env.as_url_host(host)}"
    return None
