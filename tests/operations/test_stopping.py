import os
import signal
from pathlib import Path

import httpx
import pytest
from websockets import ConnectionClosed

from tests.operations.host import Serving, run, stocked_install
from tests.support.callers import Caller
from tests.support.site import Site

pytestmark = pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs /proc")
STOPS = {
    "SIGTERM": lambda pid: os.kill(pid, signal.SIGTERM),
    # A terminal signals the whole foreground group.
    "Ctrl-C": lambda pid: os.killpg(pid, signal.SIGINT),
}


@pytest.mark.slow
@pytest.mark.both_stacks
@pytest.mark.parametrize("how", STOPS)
def test_a_stop_during_a_search_is_silent_and_leaves_no_process(how):
    site = Site()
    site.create_tables()
    with Serving(site.environment) as server:
        bot = Caller(server.url)
        attempt = bot.start(seed="1")
        with bot.socket(f"/attempts/{attempt['id']}") as socket:
            socket.receive()
            server.wait_until(lambda: "faceup_solver" in "".join(server.family().values()))
            STOPS[how](server.popen.pid)
            with pytest.raises(ConnectionClosed) as closed:
                socket.receive()
        assert closed.value.rcvd.code == 1012  # "service restart", on which clients reconnect
        assert server.popen.wait(60) == 0
        assert server.family() == {}
        assert server.output.splitlines()[2:] == []


def test_a_request_in_flight_is_answered_before_the_exit():
    with Serving(stocked_install()) as server:

        def is_refusing():
            try:
                httpx.get(f"{server.url}/healthz")
            except httpx.TransportError:
                return True

        def body():
            yield b'{"name": '
            assert not is_refusing()  # by now the server has read the first half
            server.popen.terminate()
            server.wait_until(is_refusing)
            yield b'"Last In"}'

        reply = httpx.post(f"{server.url}/api/v1/players", content=body(), timeout=60)
        assert (reply.status_code, reply.json()["name"]) == (201, "Last In")
        assert server.popen.wait(60) == 0


def test_no_search_can_start_once_they_have_been_ended():
    code = (
        "from faceup_engine.variants import SARATOGA\n"
        "from faceup_solver.process import child_for, end_all\n"
        "search = child_for(SARATOGA).process\n"
        "end_all(); print(search.returncode); child_for(SARATOGA)"
    )
    done = run(os.environ, "python", "-c", code)
    assert done.stdout == f"{-signal.SIGKILL}\n"
    assert done.stderr.endswith("could not start: the server is stopping\n")
