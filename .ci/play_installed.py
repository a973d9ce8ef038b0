"""Serves the FaceUp that is installed beside this interpreter, and wins its daily."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import games
from games.engine.board import Board
from games.engine.variants import GAMES
from games.solver.beam import find_win


def fetch(url: str, body: Any = None, token: str = "") -> bytes:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    return bytes(build_opener(ProxyHandler({})).open(request, timeout=60).read())


def play(site: str) -> None:
    files = set(re.findall(r'"(/static/[^"]+)"', fetch(f"{site}/daily/saratoga").decode()))
    assert len(files) > 10, files
    assert all(fetch(site + path) for path in files)

    api = f"{site}/api/v1"
    token = json.loads(fetch(f"{api}/players", {}))["token"]
    attempt = json.loads(fetch(f"{api}/attempts", {"game": "saratoga", "daily": "today"}, token))
    board = Board.from_json(attempt["board"])
    line = next(filter(None, (find_win(GAMES["saratoga"], board, w) for w in (40, 400, 4000))))
    fetch(
        f"{api}/attempts/{attempt['id']}/moves", {"version": 0, "moves": [*map(str, line)]}, token
    )
    for _ in range(100):
        if json.loads(fetch(f"{api}/leaderboards/saratoga/today?league=bots"))["count"]:
            return
        time.sleep(0.2)
    sys.exit("The win never reached the leaderboard.")


assert "site-packages" in games.__file__, games.__file__
with tempfile.TemporaryDirectory() as data:
    command = [Path(sys.executable).with_name("faceup"), "serve", "--port", "0", "--data-dir", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            play(server.stdout.readline().split()[-1].rstrip("/"))
        finally:
            server.terminate()
print("The installed FaceUp served its pages and ranked a win.")
