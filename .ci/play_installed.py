"""Serves the FaceUp that is installed beside this interpreter, and uses each part of it once."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

import games
from faceup_engine.board import Board
from faceup_engine.variants import GAMES
from faceup_solver.beam import find_win

METRICS_TOKEN = "for-this-check-only"


def fetch(url: str, body: Any = None, token: str = "") -> bytes:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    return bytes(build_opener(ProxyHandler({})).open(request, timeout=60).read())


def wait_for(what: str, probe: Callable[[], Any]) -> None:
    for _ in range(300):
        if probe():
            return
        time.sleep(0.5)
    sys.exit(f"{what} never came.")


def play(site: str) -> None:
    pages = (fetch(site + path).decode() for path in ("/daily/saratoga", "/api/docs"))
    files = set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))
    assert len(files) > 10, files
    assert all(fetch(site + path) for path in files)

    token = json.loads(fetch(f"{site}/api/v1/players", {}))["token"]

    def api(path: str, body: Any = None) -> Any:
        return json.loads(fetch(f"{site}/api/v1{path}", body, token))

    daily = api("/attempts", {"game": "saratoga", "daily": "today"})
    board = Board.from_json(daily["board"])
    line = next(filter(None, (find_win(GAMES["saratoga"], board, w) for w in (40, 400, 4000))))
    address = f"ws{site.removeprefix('http')}/ws/v1/attempts/{daily['id']}"
    headers = {"Authorization": f"Bearer {token}"}
    with connect(address, additional_headers=headers, proxy=None) as socket:
        socket.recv(60)
        socket.send(json.dumps({"type": "moves", "version": 0, "moves": [*map(str, line)]}))
        assert json.loads(socket.recv(60))["attempt"]["status"] == "won"
    wait_for("The win's rank", lambda: api("/leaderboards/saratoga/today?league=bots")["count"])

    practice = api("/attempts", {"game": "saratoga", "seed": "1"})
    wait_for("A hint", lambda: api(f"/attempts/{practice['id']}/hint", {}).get("move"))
    assert b"faceup_database_up 1" in fetch(f"{site}/metrics", token=METRICS_TOKEN)
    assert json.loads(fetch(f"{site}/healthz"))["status"] == "ok"


assert "site-packages" in games.__file__, games.__file__
with tempfile.TemporaryDirectory() as data:
    command = [Path(sys.executable).with_name("faceup"), "serve", "--port", "0", "--data-dir", data]
    settings = {**os.environ, "FACEUP_METRICS_TOKEN": METRICS_TOKEN, "FACEUP_RATE_LIMITS": "off"}
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            play(server.stdout.readline().split()[-1].rstrip("/"))
        finally:
            server.terminate()
print("The installed FaceUp served its pages, ranked a win and gave a hint.")
