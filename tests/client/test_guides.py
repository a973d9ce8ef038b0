"""Runs the docs' own examples against a real server."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import faceup_client
from tests.support.callers import Caller
from tests.support.site import Site
from tests.support.tools import ROOT, require


def blocks(page, language):
    """Each fenced block, after the paragraph that leads into it."""
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"([^\n]*)\n\n```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.slow
def test_the_bot_guide_runs_from_top_to_bottom(tmp_path):
    for program in ("bash", "curl", "jq"):
        require(shutil.which(program), program)
    site = Site()
    site.call("migrate")
    # The guide's small bot cannot win every deal, so the daily is one that it can.
    site.call("known_daily_today", "bakers-dozen")

    def aimed(code):
        return code.replace("http://127.0.0.1:8000", site.url)

    for lead, code in blocks("bots.md", "python"):
        (tmp_path / re.search(r"`(\w+\.py)`", lead)[1]).write_text(aimed(code))
    steps = [aimed(code) for _, code in blocks("bots.md", "sh")]
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(tmp_path),
    }
    with site:
        command = ["bash", "-euo", "pipefail", "-c", "echo ====\n".join(steps)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=400
        )
        site.assert_no_errors()
    assert done.returncode == 0, done.stdout + done.stderr

    reference_bot, _, legal, undone, ranked, beam, duel, house = done.stdout.split("====\n")
    assert "Rank 1 by time" in reference_bot
    assert json.loads(legal)
    assert json.loads(undone) == {"version": 2, "moves": 0, "undos": 1}
    win, row = map(json.loads, ranked.splitlines())
    assert (win["status"], row["player"]["name"], row["moves"]) == ("won", "Curly", win["moves"])
    assert re.fullmatch(r"won in \d+ moves, rank [123]\n", beam)
    assert len(re.findall(r"place [12]: .*, (?:won|resigned), \d+ cards home", duel)) == 2
    assert "Finished in place 1 of 2." in house


def test_the_reference_lists_every_method():
    reference = (ROOT / "docs/bots.md").read_text().partition("## Client reference")[2]
    listed = set(re.findall(r"`(?:Client\.)?([a-z_]+)\(", reference))
    public = {name for name in vars(faceup_client.Client) if not name.startswith("_")}
    assert listed == public - {"url", "token", "close"}


def fits(shown, real):
    if shown == "…":
        return real is not None
    if isinstance(shown, dict) and isinstance(real, dict):
        return all(name in real and fits(value, real[name]) for name, value in shown.items())
    if isinstance(shown, list) and isinstance(real, list):
        return len(shown) == len(real) and all(map(fits, shown, real))
    return shown == real


def follow(exchange, socket, act=None):
    """Returns how many frames were received as shown. Race frames may be left out."""
    received = 0
    for line in exchange.splitlines():
        if line.startswith(">"):
            socket.connection.send(line[2:])
        elif line.startswith("<"):
            shown = json.loads(line[2:])
            while not fits(shown, frame := socket.receive()):
                assert frame["type"] == "race", (shown, frame)
            received += 1
        elif request := re.fullmatch(r"(\w+): POST /(\w+)", line):
            act(*request.groups())
    return received


def test_the_socket_exchanges_are_what_the_server_says(site):
    (_, solo), (_, duel) = blocks("sockets.md", "text")
    players = {"you": Caller(site.url), "rival": Caller(site.url)}
    you = players["you"]
    with you.socket(f"/attempts/{you.start(seed=1)['id']}") as socket:
        assert follow(solo, socket) == solo.count("< {")
    race = you.new_race()
    with you.socket(f"/races/{race['id']}") as socket:
        received = follow(duel, socket, lambda who, action: players[who].race(race, action))
    assert received == duel.count("< {")
