import runpy
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import uvicorn
from django.core.cache import cache
from django.db import connection

from games.services import play
from games.signals import attempt_changed
from tests.support.callers import Caller, ready_race
from tests.support.scenes import reserve_known
from tests.support.tools import eventually


@pytest.fixture(autouse=True)
def _reserve(clock, transactional_db):
    cache.clear()
    reserve_known("saratoga", "1", "2", "4", "6")


@pytest.fixture
def url(settings):
    """The real application on a thread of this process, where a test can change its rules."""
    settings.ALLOWED_HOSTS = ["testserver", "127.0.0.1"]
    application = runpy.run_path("config/asgi.py")["application"]
    options = {"lifespan": "off", "log_config": None, "ws": "websockets-sansio"}
    server = uvicorn.Server(uvicorn.Config(application, timeout_graceful_shutdown=5, **options))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join(30)


@pytest.fixture
def seat(url):
    """Opens a caller's socket, and reads as far as their attempt."""

    def open_socket(caller, path):
        opened = sockets.enter_context(caller.socket(path, url))
        opened.until(lambda frame: frame["type"] == "attempt")
        return opened

    with ExitStack() as sockets:
        yield open_socket


@pytest.fixture
def race_of(clock):
    def start(*racers):
        race = ready_race(*racers)
        clock.shift(4)
        return racers[0].race(race)

    return start


@pytest.fixture
def meanwhile():
    """Starts a function on a thread and a connection of its own, and gives its future."""

    def run(function):
        try:
            return function()
        finally:
            connection.close()

    with ThreadPoolExecutor(40) as threads:
        yield lambda function: threads.submit(run, function)


@pytest.fixture
def together(meanwhile, monkeypatch):
    """Holds the write queue until each function's batch is in it, in order. Gives their futures."""
    plug = Caller()
    is_held, may_go, work = threading.Event(), threading.Event(), play._queue._work

    def hold(batches):
        if batches[0].player.id == plug.id:
            is_held.set()
            assert may_go.wait(30)
        return work(batches)

    def run(*functions):
        is_held.clear()
        may_go.clear()
        meanwhile(lambda: plug.bad_move({"id": "none", "version": 0}, "draw"))
        assert is_held.wait(30)
        futures = []
        try:
            for function in functions:
                futures.append(meanwhile(function))
                eventually(lambda: play._queue._waiting.qsize() == len(futures), 10)
        finally:
            may_go.set()
        return futures

    monkeypatch.setattr(play._queue, "_work", hold)
    return run


@pytest.fixture
def writes(monkeypatch):
    """The ids of the attempts in each write."""
    seen, store = [], play.store

    def note(changes, **options):
        written = store(changes, **options)
        seen.extend(filter(None, [written]))
        return written

    monkeypatch.setattr(play, "store", note)
    return seen


@pytest.fixture
def listen():
    def connect(listener):
        attempt_changed.connect(listener)
        undo.callback(attempt_changed.disconnect, listener)

    with ExitStack() as undo:
        yield connect
